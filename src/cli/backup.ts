import { createWriteStream, existsSync, realpathSync } from 'node:fs';
import { open, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Entry } from '../store/backend.ts';
import { backupText, type Progress, readBackup, restoreInto } from '../store/backup.ts';
import { locationOf, sqlitePathOf, withDatabase } from './database.ts';
import { readEnv } from './env-file.ts';
import { Failure, messageOf } from './failure.ts';
import { readDatabaseUrl } from './settings.ts';

const PROGRESS_EVERY_MS = 1000;
/** No bot has a count of 0, so this claim overlaps every bot's. */
const EVERY_SHARD = { count: 0, ids: [0] };

export async function backup(file: string): Promise<void> {
  const url = readDatabaseUrl(readEnv());
  const path = sqlitePathOf(url);
  if (path && !existsSync(path))
    throw new Failure(`DATABASE_URL (${path}) does not exist, so there is nothing to copy.`);
  if (path && existsSync(file) && realpathSync(file).replace(/-(wal|shm)$/, '') === realpathSync(path)) {
    throw new Failure(`${file} is the database itself. Choose another name.`);
  }

  const meter = new Meter('Copied');
  // An earlier backup of the same name stays whole until this one is.
  const partial = `${file}.${process.pid}.partial`;
  await withDatabase(url, async (backend) => {
    try {
      await pipeline(backupText(backend, meter.show), createWriteStream(partial, { mode: 0o600, flush: true }));
      await rename(partial, file);
    } catch (error) {
      await rm(partial, { force: true });
      throw new Failure(`No backup was written to ${file}: ${messageOf(error)}.`, 1);
    }
  });
  console.log(`Wrote ${meter.records} records to ${file}.`);
}

export async function restore(file: string): Promise<void> {
  const url = readDatabaseUrl(readEnv());
  for await (const _page of pagesOf(file, new Meter('Checked').show));

  const meter = new Meter('Loaded');
  await withDatabase(url, async (backend) => {
    await backend.claim(EVERY_SHARD, { onLost: () => {}, onRegained: () => {} });
    await restoreInto(backend, pagesOf(file, meter.show));
  });
  console.log(`Restored ${meter.records} records to ${locationOf(url)}.`);
}

async function* pagesOf(file: string, progress: Progress): AsyncGenerator<Entry[]> {
  try {
    yield* readBackup((await open(file)).readLines(), progress);
  } catch (error) {
    throw new Failure(`${file} cannot be restored: ${messageOf(error)}.`);
  }
}

class Meter {
  records = 0;
  readonly #verb: string;
  #shownAt = Number.NEGATIVE_INFINITY;

  constructor(verb: string) {
    this.#verb = verb;
  }

  readonly show: Progress = (records) => {
    this.records = records;
    if (performance.now() - this.#shownAt < PROGRESS_EVERY_MS) return;
    this.#shownAt = performance.now();
    console.error(`${this.#verb} ${records} records…`);
  };
}
