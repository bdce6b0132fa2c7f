import { time, userMention } from 'discord.js';
import type { DuelWon, MatchEnded, MatchSummary, OutcomeOf, Proof } from '../../steps/outcomes.ts';
import type { Text } from '../../text/index.ts';
import { placeTaken } from './board.ts';
import { startCard } from './card.ts';
import { boldRange, dotted, guessButton, lines, numberLine, playButtons, verdictLine } from './parts.ts';
import type { Audience, Button, View } from './view.ts';

const turnOf = ({ turn }: MatchSummary, text: Text): string | undefined => turn && text.duel.turn(userMention(turn));

const stateOf = (match: MatchSummary, text: Text): string => dotted(boldRange(match.range, text), turnOf(match, text));

const saltLine = ({ salt }: Proof, text: Text): string => `-# ${text.recap.salt(salt)}`;

const buttonsFor = ({ id, mode }: MatchSummary, text: Text): Button[] =>
  mode === 'duel' ? playButtons(id, text) : [guessButton(id, text)];

export function invitation({ id, opponentId, dueAt }: OutcomeOf<'duel-invited'>, { text, userId }: Audience): View {
  return {
    to: userId,
    content: `⚔️ ${text.duel.invitation(userMention(opponentId), time(new Date(dueAt), 'R'))}`,
    pings: opponentId,
    buttons: [
      { name: 'accept', args: [id], label: text.buttons.accept, style: 'main' },
      { name: 'decline', args: [id], label: text.buttons.decline, style: 'plain' },
    ],
  };
}

export function matchCard(started: OutcomeOf<'race-started' | 'duel-started'>, audience: Audience): View {
  const { text, userId } = audience;
  const { match } = started;
  return {
    to: userId,
    content: dotted(text[match.mode].begins, turnOf(match, text)),
    card: startCard(match.mode, lines(text.card.secretIn(match.start), text[match.mode].rules), started, audience),
    buttons: buttonsFor(match, text),
  };
}

export const matchStatus = (match: MatchSummary, { text }: Audience): View => ({
  content: dotted(text.modes[match.mode], stateOf(match, text)),
  buttons: buttonsFor(match, text),
  isPrivate: true,
});

/** Restates a match after answers that may have arrived out of order. */
export const matchPostscript = (match: MatchSummary, text: Text): View => ({
  content: `-# ${dotted(text.modes[match.mode], stateOf(match, text))}`,
  isPostscript: true,
});

export const matchMiss = ({ match, guess, verdict }: OutcomeOf<'match-miss'>, { text, userId }: Audience): View => ({
  to: userId,
  content: dotted(verdictLine(guess, verdict, text), stateOf(match, text)),
  illustration: numberLine(match.start, match.range, text),
});

export function matchFreeMiss({ match, why }: OutcomeOf<'match-free-miss'>, { text, userId }: Audience): View {
  const reason = {
    outside: text.round.free(match.range),
    'out-of-turn': dotted(text.duel.outOfTurn, boldRange(match.range, text)),
    'not-whole': text.refusals['not-whole'],
  }[why];
  return { to: userId, content: dotted(reason, turnOf(match, text)), isPrivate: true };
}

export function raceWon(won: OutcomeOf<'race-won'>, { text, userId }: Audience): View {
  const { standing } = won;
  return {
    to: userId,
    content: lines(
      `${text.race.won} 🏁 ${text.round.reveal(won.secret)}`,
      standing
        ? dotted(text.board.wins(standing.wins), placeTaken(standing.place, 'race', text))
        : text.race.uncontested,
      saltLine(won, text),
    ),
  };
}

export function duelWon(won: DuelWon, { text }: Audience): View {
  const { winnerId, loserId, ratings } = won;
  const rating = (userId: string, now: number, change: number): string =>
    `${userMention(userId)} **${text.number(now)}** (${text.signed(change)})`;
  const changes =
    ratings &&
    dotted(rating(winnerId, ratings.winnerRating, ratings.stake), rating(loserId, ratings.loserRating, -ratings.stake));
  return {
    to: winnerId,
    content: lines(
      `${text.duel.won[won.by](userMention(loserId))} 🏆 ${text.round.reveal(won.secret)}`,
      changes ? text.duel.ratings(changes) : text.duel.unrated,
      saltLine(won, text),
    ),
    buttons: [{ name: 'rematch', args: [winnerId, loserId], label: text.buttons.rematch, style: 'main' }],
  };
}

export function matchEnded({ why, proof }: MatchEnded, { text }: Audience): View {
  const reason = text.calledOff[why];
  return { content: proof ? lines(`${reason} ${text.round.reveal(proof.secret)}`, saltLine(proof, text)) : reason };
}
