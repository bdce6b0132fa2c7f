import type { ExportedPlace } from '../steps/outcomes.ts';

const HEADER = ['mode', 'period', 'place', 'name', 'member', 'score', 'guesses', 'max'];
/** Without it, Excel reads UTF-8 as the system's legacy encoding. */
const BOM = '\ufeff';
/** Also after a separator, since a spreadsheet that splits on another than ours would start a cell there. */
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
    row.period,
    row.place,
    row.name,
    `<@${row.userId}>`,
    row.score,
    row.guesses,
    row.max,
  ]);
  return BOM + [HEADER, ...rows].map((row) => `${row.map(cell).join(',')}\r\n`).join('');
}
