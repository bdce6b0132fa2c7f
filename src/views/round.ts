import type { Mode } from '../game/rules.ts';
import type { RoundSummary } from '../steps/games/summaries.ts';
import type { OutcomeOf } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { confirmation, dailyButton, whereGamesStart } from './buttons.ts';
import { candidateLines, candidatesNumberLine } from './liar.ts';
import { boldRange, dotted, elsewhereLine, lines, numberLine, verdictLine } from './parts.ts';
import type { Audience, Button, View } from './view.ts';

/** Shows a round's range and guesses left, after an optional remark. */
export function roundPosition({ range, left, candidates }: RoundSummary, text: Text, remark?: string): string {
  if (candidates) return lines(dotted(remark, text.round.left(left)), candidateLines(candidates, text));
  return dotted(remark, boldRange(range, text), text.round.left(left));
}

export function roundMiss(
  { round, guess, verdict, isNamed }: OutcomeOf<'round-miss'>,
  { text, userId }: Audience,
): View {
  const { rules, range, candidates } = round;
  const hint = dotted(isNamed && text.modes[rules.mode], verdictLine({ guess, verdict }, text));
  const [words, line] = candidates
    ? [candidateLines(candidates, text, hint), candidatesNumberLine(rules.range, candidates, text)]
    : [dotted(hint, boldRange(range, text)), numberLine(rules.range, range, text)];
  // On a phone, the first line has no room for the count.
  const content = lines(words, dotted(line, text.round.left(round.left)));
  return { to: userId, content, brief: () => roundPosition(round, text, hint) };
}

export function roundFreeMiss({ round, why, isNamed }: OutcomeOf<'round-free-miss'>, { text, userId }: Audience): View {
  const name = text.modes[round.rules.mode];
  const wordings = {
    spared: () => lines(text.round.spared, roundPosition(round, text, name)),
    'not-whole': () => dotted(isNamed && name, text.round.notWhole(round.range)),
    outside: () =>
      round.candidates
        ? roundPosition(round, text, dotted(isNamed && name, text.liar.free))
        : dotted(isNamed && name, text.round.free(round.range), text.round.left(round.left)),
  };
  return { to: userId, content: wordings[why](), isPrivate: true };
}

/** The buttons name only a mode, so that questions to several members can share them. */
export function whichGameQuestion({ guess, mode }: OutcomeOf<'which-game-asked'>, { text, userId }: Audience): View {
  const buttonFor = (game: Mode): Button => ({ name: 'choose', args: [game], label: text.modes[game], style: 'main' });
  return {
    to: userId,
    content: lines(text.round.whichGame(guess), `-# ${text.round.choiceLasts}`),
    buttons: [buttonFor(mode), buttonFor('race')],
    isPrivate: true,
  };
}

export const dailyQuitQuestion = ({ round }: OutcomeOf<'daily-quit-asked'>, { text, userId }: Audience): View => ({
  to: userId,
  ...confirmation(text.daily.quitQuestion, 'give-up', [round.id], text),
});

export function pausedDailyNote(audience: Audience): View {
  const { text, userId } = audience;
  return {
    to: userId,
    content: lines(text.daily.aside, elsewhereLine(audience)),
    buttons: whereGamesStart(audience, [dailyButton(text)]),
    isPrivate: true,
  };
}
