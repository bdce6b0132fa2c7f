import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from 'pino';
import type { Monitor } from '../discord/monitor.ts';
import { StoreError } from '../store/backend.ts';
import { messageOf } from './failure.ts';

/** An outage fails every event in the same way, and once in a while is enough to say so. */
const REPEAT_AFTER_MS = 5000;

export type Log = Pick<Monitor, 'info' | 'warn'>;

/** Readable lines on a terminal, and JSON Lines anywhere else. */
export async function standardOutput(): Promise<DestinationStream> {
  // A log on a full disk must neither stop the game nor pile up in memory.
  if (!process.stdout.isTTY) return destination({ sync: true, maxLength: 2 ** 20 }).on('error', () => {});
  const { build } = await import('pino-pretty');
  return build({ sync: true, singleLine: true, translateTime: 'SYS:HH:MM:ss' });
}

export function createLog(output: DestinationStream): Log {
  const logger: Logger = pino(
    { base: undefined, timestamp: stdTimeFunctions.isoTime, formatters: { level: (level) => ({ level }) } },
    output,
  );
  const lastSaid = new Map<string, { at: number; skipped: number }>();
  return {
    info: (message, fields = {}) => logger.info(fields, message),
    warn(message, error, fields) {
      const last = lastSaid.get(message);
      if (last && performance.now() - last.at < REPEAT_AFTER_MS) {
        last.skipped++;
        return;
      }
      lastSaid.set(message, { at: performance.now(), skipped: 0 });
      logger.warn({ ...fields, ...fieldsOf(error), repeats: last?.skipped || undefined }, message);
    },
  };
}

/** Never the whole error: one from discord.js holds the request's body, and an address with a token in it. */
function fieldsOf(error: unknown): object {
  if (!(error instanceof Error)) return { reason: error === undefined ? undefined : String(error) };
  const isOutage = error instanceof StoreError || 'status' in error || 'code' in error;
  return { reason: messageOf(error), stack: isOutage ? undefined : error.stack };
}
