import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import type { KeyedRecord } from '../../store/backend.ts';
import { isGiveaway, type Progress, readBackup, restoreInto } from '../../store/backup.ts';
import { addressOf } from '../../store/keys.ts';
import { claimAll, locationOf, withDatabase } from '../database.ts';
import { readEnv } from '../env-file.ts';
import { Failure, messageOf } from '../failure.ts';
import { readDatabaseUrl } from '../settings.ts';
import { ProgressMeter } from './progress-meter.ts';

const LONGEST_LINE_BYTES = 16 * 2 ** 20;

export async function restore(file: string): Promise<void> {
  const url = readDatabaseUrl(readEnv());
  const giveaways: string[] = [];
  for await (const page of pagesOf(file, new ProgressMeter('Checked').show))
    giveaways.push(...page.flatMap(giveawayIn));

  const meter = new ProgressMeter('Loaded');
  await withDatabase(url, async (backend) => {
    await claimAll(backend);
    await restoreInto(backend, pagesOf(file, meter.show));
  });
  console.log(`Restored ${meter.records} records to ${locationOf(url)}.`);
  for (const place of giveaways) console.log(`A giveaway in ${place} waits for its host to use /guess-mod stop.`);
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
