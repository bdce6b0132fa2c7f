import type { RoundSummary } from '../steps/games/summaries.ts';
import type { OutcomeOf } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { confirmation, continueButton } from './buttons.ts';
import { candidateLines, candidatesNumberLine } from './liar.ts';
import { boldRange, dotted, lines, numberLine, verdictLine } from './parts.ts';
import type { Audience, View } from './view.ts';

/** Shows a round's range and guesses left, after an optional remark. */
export function roundPosition({ range, left, candidates }: RoundSummary, text: Text, remark?: string): string {
  if (candidates) return lines(dotted(remark, text.round.left(left)), candidateLines(candidates, text));
  return dotted(remark, boldRange(range, text), text.round.left(left));
}

export function roundMiss(
  { round, guess, verdict, namesItsGame }: OutcomeOf<'round-miss'>,
  { text, userId }: Audience,
): View {
  const { rules, range, candidates } = round;
  const hint = dotted(namesItsGame && text.modes[rules.mode], verdictLine({ guess, verdict }, text));
  const [words, line] = candidates
    ? [candidateLines(candidates, text, hint), candidatesNumberLine(rules.range, candidates, text)]
    : [dotted(hint, boldRange(range, text)), numberLine(rules.range, range, text)];
  // On a phone, the first line has no room for the count.
  const content = lines(words, dotted(line, text.round.left(round.left)));
  return { to: userId, content, brief: () => roundPosition(round, text, hint) };
}

export function roundFreeMiss({ round, why, namesItsGame }: OutcomeOf<'round-free-miss'>, audience: Audience): View {
  const { text, userId } = audience;
  const name = text.modes[round.rules.mode];
  if (why === 'paused') return pausedNote(audience, roundPosition(round, text, name));
  const outside = round.candidates
    ? roundPosition(round, text, text.liar.free)
    : dotted(text.round.free(round.range), text.round.left(round.left));
  const content = dotted(namesItsGame && name, why === 'outside' ? outside : text.round.notWhole(round.range));
  return { to: userId, content, isPrivate: true };
}

/** Answers a number that a paused round or an idle daily did not take. */
export const pausedNote = ({ text, userId }: Audience, position: string): View => ({
  to: userId,
  content: lines(text.round.notTaken, position),
  buttons: [continueButton(text)],
  isPrivate: true,
});

export const dailyQuitQuestion = ({ round }: OutcomeOf<'daily-quit-asked'>, { text, userId }: Audience): View => ({
  to: userId,
  ...confirmation(lines(text.daily.quitQuestion, text.daily.streakRule), 'give-up', [round.id], text),
});
