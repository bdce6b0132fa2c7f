import { type DestinationStream, destination, type Logger, pino, stdTimeFunctions } from 'pino';
import type { Monitor } from '../discord/monitor.ts';
import { StoreError } from '../store/backend.ts';
import { messageOf } from './failure.ts';

/** A repeated warning is logged at most this often, because an outage makes every event fail in the same way. */
const REPEAT_AFTER_MS = 5000;

/** When Discord refuses the commands, it lists a reason for every translation of every option. */
const LONGEST_REASON = 400;

export type Log = Pick<Monitor, 'info' | 'warn'>;

/** The log of a command that runs once and exits. */
export const CONSOLE_LOG: Log = {
  info: (message) => console.log(message),
  warn: (message, error) => console.error(error === undefined ? `${message}.` : `${message}: ${messageOf(error)}.`),
};

/** Returns a stream that writes readable lines to a terminal, and JSON Lines to anything else. */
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
  const lastLogged = new Map<string, { at: number; skipped: number }>();
  return {
    info: (message, fields = {}) => logger.info(fields, message),
    warn(message, error, fields) {
      const last = lastLogged.get(message);
      if (last && performance.now() - last.at < REPEAT_AFTER_MS) {
        last.skipped++;
        return;
      }
      lastLogged.set(message, { at: performance.now(), skipped: 0 });
      logger.warn({ ...fields, ...fieldsOf(error), repeats: last?.skipped || undefined }, message);
    },
  };
}

/** Picks the fields that are safe to log. A discord.js error also has the request body, and a URL with a token. */
function fieldsOf(error: unknown): object {
  if (!(error instanceof Error)) return { reason: error === undefined ? undefined : String(error) };
  const isOutage = error instanceof StoreError || 'status' in error || 'code' in error;
  return { reason: messageOf(error).slice(0, LONGEST_REASON), stack: isOutage ? undefined : error.stack };
}
