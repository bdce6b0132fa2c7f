import { type Range, sizeOf } from '../game/range.ts';
import type { GradedGuess, Recap } from '../game/recap.ts';
import { lieToldIn } from '../game/round.ts';
import type { FinishedRound } from '../records/games.ts';
import { proofTextOf } from '../steps/games/opening.ts';
import type { OutcomeOf } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { confession, LIE_MARK } from './liar.ts';
import { saltLine } from './match.ts';
import { dotted, drawRanges, lines } from './parts.ts';
import type { Audience, View } from './view.ts';

const CELLS = 17;
/** Leaves room for the rest within a plain message's 2,000 characters. */
const ROOM_FOR_GUESSES = 1150;
const CLOSE_TO_BEST_PERCENT = 80;

/** Draws one guess. Every line spans the starting range, so the lines visibly close in on the secret. */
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

function praiseFor({ rules }: FinishedRound, { skillPercent }: Recap, text: Text): string {
  if (skillPercent === 100) return text.recap.flawless;
  if (skillPercent >= CLOSE_TO_BEST_PERCENT) return text.recap.close;
  return rules.lieAmong ? text.liar.tricky : text.recap.bold;
}

function tipFor({ rules, ending }: FinishedRound, text: Text): string {
  if (ending === 'strayed') return text.recap.strayTip;
  return rules.lieAmong ? text.liar.tip : text.recap.tip;
}

export function recapView({ round, recap }: OutcomeOf<'recap'>, { text }: Audience): View {
  const { range, lieAmong } = round.rules;
  const markOf = (index: number): string => (index + 1 === lieToldIn(round) ? ` ${LIE_MARK}` : '');
  const shown = recap.guesses.map((guess, index) => guessLine(guess, range, text) + markOf(index));
  const legend = lieAmong ? text.liar.legend : text.recap.legend;
  while (shown.join('\n').length > ROOM_FOR_GUESSES) shown.pop();
  const { skillPercent, luck } = recap;
  const isPlayedOut = luck !== undefined;
  const hidden = round.used - shown.length;
  return {
    isPrivate: true,
    card: {
      title: `🔍 ${text.recap.title(text.modes[round.rules.mode])}`,
      body: lines(
        ...(shown.length > 0 ? [...shown, hidden > 0 && text.recap.more(hidden), `-# ${legend}`, ''] : []),
        confession(round, text),
        dotted(text.recap.skill(skillPercent), isPlayedOut && text.recap.luck(luck)),
        `-# ${text.recap.skillMeans}${isPlayedOut ? ` ${text.recap.luckMeans}` : ''}`,
        isPlayedOut && praiseFor(round, recap, text),
        skillPercent < 100 && tipFor(round, text),
        '',
        // If the lie was never told, its place is shown nowhere else, and the fingerprint could not be checked.
        lieAmong === undefined ? saltLine(round, text) : `-# ${text.recap.proof(proofTextOf(round))}`,
      ),
    },
  };
}
