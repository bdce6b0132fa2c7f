import { userMention } from 'discord.js';
import { DUEL_RANGE, type DuelPosition, rangeOf, rivalOf } from '../game/duel.ts';
import type { MatchEnded, Proof } from '../records/news.ts';
import type { DuelSummary, RaceSummary } from '../steps/games/summaries.ts';
import type { OutcomeOf } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { continueButton } from './buttons.ts';
import { boldRange, dotted, lines, numberLine, verdictLine } from './parts.ts';
import type { Audience, Button, View } from './view.ts';

type MatchSummary = RaceSummary | DuelSummary;

export const turnLine = ({ turn }: DuelPosition, text: Text): string => text.duel.turn(userMention(turn));

export function duelPosition(duel: DuelPosition, text: Text): string {
  const sides = duel.players.map((userId) => `${userMention(userId)} ${boldRange(rangeOf(duel, userId), text)}`);
  return dotted(...sides, turnLine(duel, text));
}

export const positionOf = (match: MatchSummary, text: Text): string =>
  match.kind === 'race' ? boldRange(match.range, text) : duelPosition(match, text);

export const saltLine = ({ salt }: Pick<Proof, 'salt'>, text: Text): string => `-# ${text.recap.salt(salt)}`;

/** Restates a match after answers that were left out, or may have arrived out of order. */
export const matchRestated = (match: MatchSummary, text: Text): View => ({
  content: `-# ${dotted(text.modes[match.kind], positionOf(match, text))}`,
});

/** A miss in a race reminds its player of the round that they have beside it. */
const pauseReminder = (hasPausedRound: boolean | undefined, text: Text): { remark?: string; buttons?: Button[] } =>
  hasPausedRound ? { remark: text.round.paused, buttons: [continueButton(text)] } : {};

export function matchMiss(miss: OutcomeOf<'match-miss'>, { text, userId }: Audience): View {
  const { match } = miss;
  const hint = dotted(miss.namesItsGame && text.modes[match.kind], verdictLine(miss, text));
  if (match.kind === 'race') {
    const brief = dotted(hint, boldRange(match.range, text));
    const { remark, buttons } = pauseReminder(miss.hasPausedRound, text);
    const content = lines(brief, dotted(numberLine(match.start, match.range, text), remark));
    return { to: userId, content, brief: () => dotted(brief, remark), buttons };
  }
  const rivalId = rivalOf(match.players, userId);
  const drawn = (id: string): string => `${numberLine(DUEL_RANGE, rangeOf(match, id), text)} ${userMention(id)}`;
  const brief = lines(
    dotted(hint, boldRange(rangeOf(match, userId), text)),
    dotted(turnLine(match, text), boldRange(rangeOf(match, rivalId), text)),
  );
  return { to: userId, content: lines(brief, drawn(userId), drawn(rivalId)), brief: () => brief };
}

export function matchFreeMiss(miss: OutcomeOf<'match-free-miss'>, { text, userId }: Audience): View {
  const { match, why, namesItsGame } = miss;
  const { remark, buttons } = pauseReminder(miss.hasPausedRound, text);
  const range = match.kind === 'race' ? match.range : rangeOf(match, userId);
  const reason = {
    outside: text.race.ruledOut(range),
    'out-of-turn': dotted(text.duel.outOfTurn, boldRange(range, text)),
    'not-whole': text.round.notWhole(range),
  }[why];
  return {
    to: userId,
    content: dotted(
      namesItsGame && text.modes[match.kind],
      reason,
      match.kind === 'duel' && turnLine(match, text),
      remark,
    ),
    buttons,
    isPrivate: true,
  };
}

export function matchEnded({ why, proof }: MatchEnded, { text }: Audience): View {
  const reason = text.calledOff[why];
  if (!proof) return { content: reason };
  const { secret, otherSecret } = proof;
  const reveal = otherSecret === undefined ? text.round.reveal(secret) : text.duel.revealBoth(secret, otherSecret);
  return { content: lines(`${reason} ${reveal}`, saltLine(proof, text)) };
}
