import { createHash } from 'node:crypto';
import type { OpenGiveaway } from '../records/games.ts';
import { FORMAT } from '../records/index.ts';
import {
  type Backend,
  dataOf,
  formatOf,
  hasRecords,
  type KeyedRecord,
  PAGE_SIZE,
  pages,
  readMeta,
  UnusableStoreError,
  withFormat,
  withoutDamaged,
} from './backend.ts';
import { ALL_GUILDS, META_KEY, OWNER_KEY } from './keys.ts';

export type Progress = (records: number) => void;

export class NotEmptyError extends UnusableStoreError {}

interface Line {
  readonly guessbot?: string;
  readonly format?: number;
  readonly begunAt?: string;
  readonly key?: string;
  readonly data?: object;
  readonly records?: number;
  readonly sha256?: string;
}

/** JSON allows these line breaks in a string, such as a member's name, but Node 24 and others split lines there. */
const UNICODE_BREAK = /[\u0085\u2028\u2029]/g;

const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

const jsonLine = (line: Line): string => `${JSON.stringify(line).replace(UNICODE_BREAK, escaped)}\n`;

export interface BackupOptions {
  readonly begunAt: number;
  /** This is told once for each server and kind of record that was left out because it is damaged. */
  readonly warn: (message: string) => void;
  readonly progress?: Progress;
}

/** Yields a backup's text: a header, a line for each record, and a trailer with a record count and a checksum. */
export async function* backupText(
  backend: Backend,
  { begunAt, warn, progress }: BackupOptions,
): AsyncGenerator<string> {
  await refuseHalfRestored(backend);
  const hash = createHash('sha256');
  const damage = new Set<string>();
  let records = 0;
  // The header has the store's format and not this release's, so that the release which wrote the data can restore it.
  yield jsonLine({ guessbot: 'backup', format: await formatOf(backend), begunAt: new Date(begunAt).toISOString() });
  for await (const all of backend.snapshot()) {
    const page = withoutDamaged(all, ({ message }) => damage.add(message));
    const text = page.map(([key, stored]) => jsonLine({ key, ...stored })).join('');
    hash.update(text);
    records += page.length;
    progress?.(records);
    yield text;
  }
  for (const message of damage) warn(message);
  yield jsonLine({ records, sha256: hash.digest('hex') });
}

/** Yields a backup's records in pages. Some damage is detected only at the end, after pages have been yielded. */
export async function* readBackup(lines: AsyncIterable<string>, progress: Progress): AsyncGenerator<KeyedRecord[]> {
  const hash = createHash('sha256');
  let lineNumber = 0;
  let records = 0;
  let expecting: 'header' | 'record' | 'nothing' = 'header';
  let page: KeyedRecord[] = [];
  for await (const raw of lines) {
    lineNumber++;
    const text = raw.trim();
    if (!text) continue;
    const { key = '', format = Number.NaN, data, ...line } = parseLine(text);
    if (format > FORMAT) throw new Error('it was written by a newer guessbot. Upgrade guessbot to load it');
    if (expecting === 'header') {
      if (line.guessbot !== 'backup') throw new Error('it is not a guessbot backup');
      expecting = 'record';
    } else if (expecting === 'record' && line.sha256) {
      const isWhole = line.records === records && line.sha256 === hash.digest('hex');
      if (!isWhole) throw new Error('its records do not match its checksum');
      expecting = 'nothing';
    } else if (expecting === 'record' && /^\d+:/.test(key) && Number.isInteger(format) && data) {
      hash.update(`${text}\n`);
      // This throws if the record cannot be read. It keeps its format, and is upgraded when the bot loads it.
      dataOf(key, { format, data });
      page.push([key, { format, data }]);
      if (++records % PAGE_SIZE > 0) continue;
      yield page;
      progress(records);
      page = [];
    } else throw new Error(`line ${lineNumber} is damaged`);
  }
  if (expecting !== 'nothing') throw new Error('it is cut short');
  yield page;
  progress(records);
}

/** Reads when a backup was begun from the start of its text. */
export function begunAtIn(start: string): number | undefined {
  const { guessbot, begunAt = '' } = parseLine(start.trim().split('\n')[0] ?? '');
  return (guessbot === 'backup' && Date.parse(begunAt)) || undefined;
}

function parseLine(text: string): Line {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    return {};
  }
}

/**
 * Loads records into an empty store, and then runs `amend`. Until both are done, a marker in `meta` stops the bot from
 * starting.
 */
export async function restoreInto(
  backend: Backend,
  backup: AsyncIterable<KeyedRecord[]>,
  amend?: () => Promise<void>,
): Promise<void> {
  if (await isHalfRestored(backend)) {
    for await (const page of pages(backend, ALL_GUILDS)) {
      await backend.write(new Map(page.map(([key]) => [key, undefined])));
    }
  } else if (await hasRecords(backend)) {
    throw new NotEmptyError('it already holds data, and a backup loads only into an empty store');
  }
  // The store then belongs to no application, so restoring a backup is the way to move data to another one.
  await backend.write(
    new Map([
      [META_KEY, withFormat({ isRestoring: true })],
      [OWNER_KEY, withFormat({})],
    ]),
  );
  for await (const page of backup) await backend.write(new Map(page.map(holdIfGiveaway)));
  await amend?.();
  await backend.write(new Map([[META_KEY, withFormat({})]]));
}

/** This goes by the data, because before format 6 a giveaway had the key of a match. */
export const isGiveaway = ([, { data }]: KeyedRecord): boolean => 'kind' in data && data.kind === 'giveaway';

/** A giveaway may have been drawn since the backup was made, so it must not take guesses or be drawn by itself. */
function holdIfGiveaway(record: KeyedRecord): KeyedRecord {
  const [key, { format, data }] = record;
  if (!isGiveaway(record)) return record;
  const { restored, heldDeadline, dueAt } = data as OpenGiveaway;
  const held: Partial<OpenGiveaway> = { restored: 'unannounced', heldDeadline: restored ? heldDeadline : dueAt };
  return [key, { format, data: { ...data, ...held } }];
}

async function isHalfRestored(backend: Pick<Backend, 'get'>): Promise<boolean> {
  return 'isRestoring' in ((await readMeta(backend)) ?? {});
}

export async function refuseHalfRestored(backend: Pick<Backend, 'get'>): Promise<void> {
  if (await isHalfRestored(backend)) {
    throw new UnusableStoreError('a restore into it did not finish. Run that restore again');
  }
}
