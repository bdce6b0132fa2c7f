import type { OutcomeOf } from '../../steps/outcomes.ts';
import type { Text } from '../../text/index.ts';
import type { ComponentName } from '../custom-id.ts';
import { csvOf } from './csv.ts';
import { note, type View } from './view.ts';

/** Asks before something that cannot be undone. */
export const confirmation = (question: string, name: ComponentName, args: readonly string[], text: Text): View => ({
  ...note(question),
  buttons: [{ name, args, label: text.buttons.confirm, style: 'danger' }],
});

export const exportView = ({ places }: OutcomeOf<'exported'>, text: Text): View => ({
  ...note(text.admin.exported(places.length)),
  file: { name: 'guessbot-boards.csv', content: csvOf(places) },
});
