import { FORMAT, type Kind } from './records.ts';

/** Brings a record up by one format. It is given every kind, and returns those that did not change as they are. */
export type Migration = (kind: Kind, data: object) => object;

/** By the format migrated from. Every format that was ever released needs one. */
export const MIGRATIONS: Readonly<Record<number, Migration>> = {};

/** A record of an older format, as it would be written today. */
export function migrated(kind: Kind, format: number, data: object): object {
  let record = data;
  for (let from = format; from < FORMAT; from++) record = MIGRATIONS[from]?.(kind, record) ?? record;
  return record;
}
