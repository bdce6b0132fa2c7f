/** What a button, menu or modal does. Messages outlive releases, so these names and their arguments never change. */
export type Action =
  'guess' | 'submit' | 'quit' | 'again' | 'recap' | 'accept' | 'decline' | 'rematch' | 'board' | 'reset' | 'forget';

export const customId = (action: Action, args: readonly string[]): string => [action, ...args].join(':');

export function parseCustomId(id: string): { action: string; args: string[] } {
  const [action = '', ...args] = id.split(':');
  return { action, args };
}
