import { mondayDateOf } from '../game/calendar.ts';
import type { ExportedPlace, OutcomeOf } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { note, type View } from './view.ts';

const HEADER = ['mode', 'period', 'place', 'name', 'member', 'score', 'guesses', 'max'];
/** Without a byte-order mark, Excel reads UTF-8 as the system's legacy encoding. */
const BOM = '\ufeff';
/**
 * Finds where a formula could start. That includes after a comma or semicolon, where a spreadsheet may split the cell.
 */
const FORMULA_START = /(^|[,;])(?=[\s"\p{Cf}]*[=+\-@＝＋－＠])/gu;

function cell(value: string | number | undefined): string {
  if (typeof value !== 'string') return String(value ?? '');
  const inert = value.replace(/\p{Cc}/gu, ' ').replace(FORMULA_START, "$1'");
  return /[",;]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

export function csvOf(places: readonly ExportedPlace[]): string {
  // A spreadsheet would round a bare id to 15 digits, so it is written as a mention.
  const rows = places.map((row) => [
    row.mode,
    row.week === undefined ? row.period : mondayDateOf(row.week),
    row.place,
    row.name,
    `<@${row.userId}>`,
    row.score,
    row.guesses,
    row.max,
  ]);
  return BOM + [HEADER, ...rows].map((row) => `${row.map(cell).join(',')}\r\n`).join('');
}

export const exportView = ({ places }: OutcomeOf<'exported'>, text: Text): View => ({
  ...note(text.admin.exported(places.length)),
  file: { name: 'guessbot-boards.csv', content: csvOf(places) },
});
