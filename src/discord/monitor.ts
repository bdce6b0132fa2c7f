export type Counter = 'outcomes' | 'posts' | 'dropped' | 'errors';

/** Logs and metrics for the operator. Nothing that a member typed is ever passed to it. */
export interface Monitor {
  info(message: string, fields?: object): void;
  warn(message: string, error?: unknown, fields?: object): void;
  count(counter: Counter, kind: string): void;
}

/** Formats a span of time for the operator's log. */
export function formatDuration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 120) return `${seconds} s`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
