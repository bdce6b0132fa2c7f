import type { RoundSummary } from '../../steps/games/summaries.ts';
import type { OutcomeOf } from '../../steps/outcomes.ts';
import type { Text } from '../../text/index.ts';
import { candidateLines, candidatesNumberLine } from './liar.ts';
import { boldRange, dotted, lines, numberLine, verdictLine } from './parts.ts';
import type { Audience, View } from './view.ts';
import { note } from './view.ts';

/** Where a round stands, after an optional remark. A liar's needs a line of its own. */
export function roundPosition({ range, left, candidates }: RoundSummary, text: Text, remark?: string): string {
  if (candidates) return lines(dotted(remark, text.round.left(left)), candidateLines(candidates, text));
  return dotted(remark, boldRange(range, text), text.round.left(left));
}

export function roundMiss({ round, guess, verdict }: OutcomeOf<'round-miss'>, { text, userId }: Audience): View {
  const { rules, range, candidates } = round;
  const hint = verdictLine({ guess, verdict }, text);
  const [words, line] = candidates
    ? [candidateLines(candidates, text, hint), candidatesNumberLine(rules.range, candidates, text)]
    : [dotted(hint, boldRange(range, text)), numberLine(rules.range, range, text)];
  // On a phone, the first line has no room for the count.
  const content = lines(words, dotted(line, text.round.left(round.left)));
  return { to: userId, content, brief: roundPosition(round, text, hint) };
}

export function roundFreeMiss({ round, why }: OutcomeOf<'round-free-miss'>, { text, userId }: Audience): View {
  if (why === 'not-whole') return { to: userId, ...note(text.refusals['not-whole']) };
  const content = round.candidates
    ? roundPosition(round, text, text.liar.free)
    : dotted(text.round.free(round.range), text.round.left(round.left));
  return { to: userId, content, isPrivate: true };
}
