export type Counter = 'outcomes' | 'posts' | 'dropped' | 'errors';

/** How the bot tells its operator what is going on. Nothing that a member typed is ever passed to it. */
export interface Monitor {
  info(message: string, fields?: object): void;
  warn(message: string, error?: unknown, fields?: object): void;
  count(counter: Counter, kind: string): void;
}
