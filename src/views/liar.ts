import { type Candidates, runsOf } from '../game/liar.ts';
import type { Range } from '../game/range.ts';
import { lieToldIn, type Round } from '../game/round.ts';
import type { Text } from '../text/index.ts';
import { boldRange, dotted, drawRanges, lines, withEnds } from './parts.ts';

const CELLS = 16;
const [TRUSTED, SUSPECT, RULED_OUT] = ['█', '▒', '·'];

export const LIE_MARK = '🤥';

export const liarRules = (lieAmong: number, text: Text): string => text.liar.rules(lieAmong, TRUSTED, SUSPECT);

/** Lists the trusted numbers and the suspects, each beside the shade that it has on the number line. */
export function candidateLines({ trusted, suspects }: Candidates, text: Text, remark?: string): string {
  const listed = (numbers: readonly number[]): string =>
    runsOf(numbers)
      .map((run) => boldRange(run, text))
      .join(', ');
  if (trusted.length === 0) return lines(remark, `${SUSPECT} ${text.liar.told(listed(suspects))}`);
  return lines(
    dotted(remark, `${TRUSTED}\u00a0${text.liar.trusted(listed(trusted))}`),
    suspects.length > 0 && `${SUSPECT} ${text.liar.suspects(listed(suspects))}`,
  );
}

export function candidatesNumberLine(start: Range, { trusted, suspects }: Candidates, text: Text): string {
  const layers = [[SUSPECT, runsOf(suspects)] as const, [TRUSTED, runsOf(trusted)] as const];
  return withEnds(start, drawRanges(start, CELLS, RULED_OUT, layers), text);
}

/** Says which hint was the lie. Call it only for a round that is over. */
export function confession(round: Round, text: Text): string | undefined {
  if (round.lieAt === undefined) return undefined;
  const place = lieToldIn(round);
  return place ? `${LIE_MARK} ${text.liar.lie(place)}` : `😇 ${text.liar.noLie}`;
}
