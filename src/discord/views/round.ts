import type { OutcomeOf } from '../../steps/outcomes.ts';
import type { RoundSummary } from '../../steps/summaries.ts';
import { boldRange, dotted, lines, numberLine, verdictLine } from './parts.ts';
import type { Audience, View } from './view.ts';

export function roundMiss({ round, guess, verdict }: OutcomeOf<'round-miss'>, { text, userId }: Audience): View {
  const [hint, left] = [
    dotted(verdictLine({ guess, verdict }, text), boldRange(round.range, text)),
    text.round.left(round.left),
  ];
  // On a phone, the first line has no room for the count.
  const content = lines(hint, dotted(numberLine(round.rules.range, round.range, text), left));
  return { to: userId, content, brief: dotted(hint, left) };
}

export function roundFreeMiss(round: RoundSummary, { text, userId }: Audience): View {
  return { to: userId, content: dotted(text.round.free(round.range), text.round.left(round.left)), isPrivate: true };
}
