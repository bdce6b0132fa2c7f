import type { OutcomeOf } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { csvOf } from './csv.ts';
import { note, type View } from './view.ts';

export const exportView = ({ places }: OutcomeOf<'exported'>, text: Text): View => ({
  ...note(text.admin.exported(places.length)),
  file: { name: 'guessbot-boards.csv', content: csvOf(places) },
});
