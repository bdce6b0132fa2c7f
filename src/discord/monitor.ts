export type Counter = 'outcomes' | 'posts' | 'dropped' | 'errors';

/** Logs and metrics for the operator. Nothing that a member typed is ever passed to it. */
export interface Monitor {
  info(message: string, fields?: object): void;
  warn(message: string, error?: unknown, fields?: object): void;
  count(counter: Counter, kind: string): void;
}
