import { type Range, sizeOf } from '../../game/range.ts';
import type { GradedGuess } from '../../game/recap.ts';
import { lieToldIn } from '../../game/round.ts';
import { proofTextOf } from '../../steps/games/opening.ts';
import type { OutcomeOf } from '../../steps/outcomes.ts';
import type { Text } from '../../text/index.ts';
import { confession, LIE_MARK } from './liar.ts';
import { saltLine } from './match.ts';
import { dotted, drawRanges, lines } from './parts.ts';
import type { Audience, View } from './view.ts';

const CELLS = 17;
/** Leaves room for the rest within a plain message's 2,000 characters. */
const ROOM_FOR_GUESSES = 1300;
const CLOSE_TO_BEST_PERCENT = 80;

/** Each line is the starting range, so that the lines close in on the secret. */
function guessLine({ trusted, suspects, guess, best }: GradedGuess, start: Range, text: Text): string {
  const cellOf = (value: number): number => Math.floor(((value - start.low + 0.5) / sizeOf(start)) * CELLS);
  const cells = [
    ...drawRanges(start, CELLS, '·', [
      ['~', suspects],
      ['─', trusted],
    ]),
  ];
  cells[cellOf(best)] = '◇';
  cells[cellOf(guess)] = '●';
  return `\`${cells.join('')}\` **${text.number(guess)}** ${guess === best ? '✓' : `◇ ${text.number(best)}`}`;
}

function remarkOn(skillPercent: number, tip: string, text: Text): string {
  if (skillPercent === 100) return text.recap.flawless;
  return skillPercent >= CLOSE_TO_BEST_PERCENT ? text.recap.close : tip;
}

export function recapView({ round, recap }: OutcomeOf<'recap'>, { text }: Audience): View {
  const { range, lieAmong } = round.rules;
  const markOf = (index: number): string => (index + 1 === lieToldIn(round) ? ` ${LIE_MARK}` : '');
  const shown = recap.guesses.map((guess, index) => guessLine(guess, range, text) + markOf(index));
  const legend = lieAmong ? text.liar.legend : text.recap.legend;
  while (shown.join('\n').length > ROOM_FOR_GUESSES) shown.pop();
  const hidden = round.used - shown.length;
  return {
    isPrivate: true,
    card: {
      title: `🔍 ${text.recap.title(text.modes[round.rules.mode])}`,
      body: lines(
        ...(shown.length > 0 ? [...shown, hidden > 0 && text.recap.more(hidden), `-# ${legend}`, ''] : []),
        confession(round, text),
        dotted(text.recap.skill(recap.skillPercent), text.recap.luck(recap.luck)),
        round.used > 0 && remarkOn(recap.skillPercent, lieAmong ? text.liar.tip : text.recap.tip, text),
        '',
        saltLine(round, text),
        `-# ${text.recap.check(`\`printf ${proofTextOf(round)} | sha256sum\``)}`,
      ),
    },
  };
}
