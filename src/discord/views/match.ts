import { userMention } from 'discord.js';
import { DUEL_RANGE, type DuelPosition } from '../../game/duel.ts';
import type { MatchEnded, OutcomeOf, Proof } from '../../steps/outcomes.ts';
import type { DuelSummary, RaceSummary } from '../../steps/summaries.ts';
import type { Text } from '../../text/index.ts';
import { boldRange, dotted, lines, numberLine, verdictLine } from './parts.ts';
import type { Audience, View } from './view.ts';

type MatchSummary = RaceSummary | DuelSummary;

export const turnLine = ({ turn }: DuelPosition, text: Text): string => text.duel.turn(userMention(turn));

const turnIn = (match: MatchSummary, text: Text): string | false => match.kind === 'duel' && turnLine(match, text);

export const positionOf = (match: MatchSummary, text: Text): string =>
  dotted(boldRange(match.range, text), turnIn(match, text));

export const saltLine = ({ salt }: Proof, text: Text): string => `-# ${text.recap.salt(salt)}`;

/** Restates a match after answers that were left out, or may have arrived out of order. */
export const matchPostscript = (match: MatchSummary, text: Text): View => ({
  content: `-# ${dotted(text.modes[match.kind], positionOf(match, text))}`,
});

export function matchMiss(miss: OutcomeOf<'match-miss'>, { text, userId }: Audience): View {
  const { match } = miss;
  const brief = dotted(verdictLine(miss, text), positionOf(match, text));
  const line = numberLine(match.kind === 'race' ? match.start : DUEL_RANGE, match.range, text);
  return { to: userId, content: lines(brief, line), brief };
}

export function matchFreeMiss({ match, why }: OutcomeOf<'match-free-miss'>, { text, userId }: Audience): View {
  const reason = {
    outside: text.race.ruledOut(match.range),
    'out-of-turn': dotted(text.duel.outOfTurn, boldRange(match.range, text)),
    'not-whole': text.refusals['not-whole'],
  }[why];
  return { to: userId, content: dotted(reason, turnIn(match, text)), isPrivate: true };
}

export function matchEnded({ why, proof }: MatchEnded, { text }: Audience): View {
  const reason = text.calledOff[why];
  return { content: proof ? lines(`${reason} ${text.round.reveal(proof.secret)}`, saltLine(proof, text)) : reason };
}
