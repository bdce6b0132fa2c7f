/** What a button, menu or modal does. Messages outlive releases, so these names and their arguments never change. */
export type ComponentName =
  | 'guess'
  | 'submit'
  | 'pick'
  | 'continue'
  | 'quit'
  | 'give-up'
  | 'start'
  | 'daily'
  | 'again'
  | 'recap'
  | 'accept'
  | 'decline'
  | 'rematch'
  | 'race'
  | 'call-off'
  | 'draw'
  | 'reopen'
  | 'stop'
  | 'board'
  | 'more'
  | 'champion-off'
  | 'reset'
  | 'forget'
  | 'erase';

export const customId = (name: ComponentName, args: readonly string[]): string => [name, ...args].join(':');

export function parseCustomId(id: string): { name: string; args: string[] } {
  const [name = '', ...args] = id.split(':');
  return { name, args };
}
