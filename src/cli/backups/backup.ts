import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { UnusableStoreError } from '../../store/backend.ts';
import { locationOf, refuseMissing, sqlitePathOf, WRONG_STORE, withDatabase } from '../database.ts';
import { readEnv } from '../env-file.ts';
import { Failure, messageOf } from '../failure.ts';
import { CONSOLE_LOG } from '../log.ts';
import { readDatabaseUrl } from '../settings.ts';
import { writeBackupFile } from './file.ts';
import { ProgressMeter } from './progress-meter.ts';

export async function backup(file: string): Promise<void> {
  const url = readDatabaseUrl(readEnv());
  refuseMissing(url);
  refuseAsTarget(file, sqlitePathOf(url));

  const meter = new ProgressMeter('Copied');
  await withDatabase(url, async (backend) => {
    try {
      const isWanted = (): boolean => meter.records > 0 || !existsSync(file);
      const options = { begunAt: Date.now(), warn: CONSOLE_LOG.warn, progress: meter.show, isWanted };
      if (!(await writeBackupFile(file, backend, options))) {
        throw new Failure(`The store (${locationOf(url)}) is empty, so ${file} was left as it is. ${WRONG_STORE}`);
      }
    } catch (error) {
      if (error instanceof Failure || error instanceof UnusableStoreError) throw error;
      throw new Failure(`No backup was written to ${file}: ${messageOf(error)}.`, 1);
    }
  });
  console.log(`Wrote ${meter.records} records to ${file}.`);
}

function refuseAsTarget(file: string, databasePath: string | undefined): void {
  const folder = dirname(resolve(file));
  if (!existsSync(folder)) throw new Failure(`No backup was written: the folder ${folder} does not exist. Create it.`);
  try {
    accessSync(`${folder}/`, constants.W_OK);
  } catch (error) {
    throw new Failure(`No backup was written: ${messageOf(error)}. Choose a folder that this user can write to.`);
  }
  if (!existsSync(file)) return;
  if (statSync(file).isDirectory()) throw new Failure(`${file} is a folder. Name a file in it.`);
  if (databasePath && realpathSync(file).replace(/-(wal|shm)$/, '') === realpathSync(databasePath)) {
    throw new Failure(`${file} is the database itself. Choose another name.`);
  }
}
