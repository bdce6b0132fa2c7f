const UNIT_SECONDS = [
  ['day', 86_400],
  ['hour', 3600],
  ['minute', 60],
] as const;

const FORMATS: Readonly<Record<string, Intl.DateTimeFormatOptions>> = {
  t: { timeStyle: 'short' },
  T: { timeStyle: 'medium' },
  d: { dateStyle: 'short' },
  D: { dateStyle: 'long' },
  f: { dateStyle: 'long', timeStyle: 'short' },
  F: { dateStyle: 'full', timeStyle: 'short' },
};

const CLOCK: Intl.DateTimeFormatOptions = { weekday: 'short', hour: 'numeric', minute: '2-digit' };

/** Formats a time in one of Discord's timestamp styles. */
function timeText(at: number, style: string, now: number): string {
  if (style !== 'R') return new Date(at).toLocaleString(undefined, FORMATS[style]);
  const seconds = (at - now) / 1000;
  const [unit, size] = UNIT_SECONDS.find(([, least]) => Math.abs(seconds) >= least) ?? ['second', 1];
  return new Intl.RelativeTimeFormat().format(Math.round(seconds / size), unit);
}

export const dateAndClockText = (at: number): string =>
  new Date(at).toLocaleString(undefined, { ...CLOCK, month: 'short', day: 'numeric' });

export const clockText = (at: number): string => new Date(at).toLocaleString(undefined, CLOCK);

/** Timestamps follow the bot's clock, which the user may have skipped forward. */
export function updateTimes(now: number): void {
  for (const time of document.querySelectorAll<HTMLTimeElement>('time[data-style]')) {
    const text = timeText(Number(time.dataset.at), time.dataset.style ?? '', now);
    if (time.textContent !== text) time.textContent = text;
  }
}
