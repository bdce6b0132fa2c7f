import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { KeyedRecord } from '../../store/backend.ts';
import { isGiveaway, type Progress, readBackup, restoreInto } from '../../store/backup.ts';
import { addressOf } from '../../store/keys.ts';
import { claimAll, databaseFailure, locationOf, sqlitePathOf, WRONG_STORE, withDatabase } from '../database.ts';
import { readEnv } from '../env-file.ts';
import { commandLine, Failure, messageOf } from '../failure.ts';
import { readStorageSettings } from '../settings.ts';
import { erasureNotesIn } from './erasure-notes.ts';
import { begunAtOf } from './file.ts';
import { BackupFolder, describeTime, newestBackupIn, unreadableFolder } from './folder.ts';
import { ProgressMeter } from './progress-meter.ts';
import { RepeatedErasures } from './repeated-erasures.ts';
import { setNewerBackupAside, setStoreAside } from './set-aside.ts';

const LONGEST_LINE_BYTES = 16 * 2 ** 20;

/** Restores a backup, or with no file the newest automatic one. `isReplacing` first moves a SQLite store aside. */
export async function restore(chosenFile: string | undefined, isReplacing: boolean): Promise<void> {
  const settings = readStorageSettings(readEnv());
  const url = settings.DATABASE_URL;
  const folder = new BackupFolder(settings);
  const file = chosenFile ?? (await newestFileIn(folder, url));
  const giveaways: string[] = [];
  for await (const page of pagesOf(file, new ProgressMeter('Checked').show))
    giveaways.push(...page.flatMap(giveawayIn));
  const begunAt = await begunAtOf(file);
  if (begunAt) console.log(`${file} was made on ${describeTime(begunAt)}.`);
  const notes = await erasureNotesIn(folder).catch((error) => Promise.reject(unreadableFolder(folder, error)));
  if (isReplacing) await makeRoomFor(url);

  const [meter, erasures] = [new ProgressMeter('Loaded'), new RepeatedErasures(notes, begunAt)];
  let repeated = 0;
  await withDatabase(url, async (backend) => {
    await claimAll(backend);
    await restoreInto(backend, erasures.searching(pagesOf(file, meter.show)), async () => {
      repeated = await erasures.repeatIn(backend);
      const copy = await setNewerBackupAside(url, folder, begunAt);
      if (copy) console.log(`Today's automatic backup is newer than this one, so it is kept for 30 days as ${copy}.`);
    });
  });
  console.log(`Restored ${meter.records} records to ${locationOf(url)}.`);
  console.log(
    `Erasures repeated: ${repeated}. These are members whose data was erased after the backup, and is now erased ` +
      `again. The bot knows only of those that are noted in ${folder.path}.`,
  );

  for (const place of giveaways)
    console.log(`A giveaway in ${place} waits for its host to use /guess-mod stop or /guess-admin stop.`);
}

async function newestFileIn(folder: BackupFolder, url: string): Promise<string> {
  const newest = await newestBackupIn(folder);
  if (newest) return newest.file;
  throw new Failure(
    `${folder.path} has no automatic backup of this store (${locationOf(url)}). ${WRONG_STORE} ` +
      `To restore another backup, name it: ${commandLine('restore FILE')}.`,
  );
}

async function makeRoomFor(url: string): Promise<void> {
  const path = sqlitePathOf(url);
  const aside =
    path && (await setStoreAside(path, Date.now()).catch((error) => Promise.reject(databaseFailure(url, error))));
  if (aside) console.log(`Moved the store that was there into ${aside}, which the bot deletes after 30 days.`);
}

function giveawayIn(record: KeyedRecord): string[] {
  const { guildId, id } = addressOf(record[0]);
  return isGiveaway(record) ? [`channel ${id} of server ${guildId}`] : [];
}

async function* pagesOf(file: string, progress: Progress): AsyncGenerator<KeyedRecord[]> {
  try {
    yield* readBackup(createInterface({ input: Readable.from(chunksOf(file)), crlfDelay: Infinity }), progress);
  } catch (error) {
    throw new Failure(`${file} cannot be restored: ${messageOf(error)}.`);
  }
}

/** Reads the file, but throws at an overlong line, which readline would keep in memory in full. */
async function* chunksOf(file: string): AsyncGenerator<Buffer> {
  let lineBytes = 0;
  let isFirst = true;
  for await (const chunk of createReadStream(file) as AsyncIterable<Buffer>) {
    if (isFirst) refuseOtherFormats(chunk);
    isFirst = false;
    const end = chunk.indexOf('\n');
    lineBytes += end < 0 ? chunk.length : end;
    if (lineBytes > LONGEST_LINE_BYTES) throw new Error('it has a line over 16 MB, so it is not a backup');
    if (end >= 0) lineBytes = chunk.length - chunk.lastIndexOf('\n') - 1;
    yield chunk;
  }
}

function refuseOtherFormats(start: Buffer): void {
  const signature = start.toString('hex', 0, 2);
  if (signature === '1f8b') throw new Error('it is gzipped. Unpack it with gunzip first');
  if (['fffe', 'feff', '7b00', '007b'].includes(signature)) throw new Error('it is UTF-16. Save it as UTF-8 first');
}
