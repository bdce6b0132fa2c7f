import { time, userMention } from 'discord.js';
import type { DuelWon, MatchEnded, MatchSummary, OutcomeOf, Proof } from '../../steps/outcomes.ts';
import type { Text } from '../../text/index.ts';
import { placeTaken } from './board.ts';
import { startCard } from './card.ts';
import { boldRange, dotted, guessButton, lines, numberLine, playButtons, verdictLine } from './parts.ts';
import type { Button, Scene, View } from './view.ts';

const turnOf = ({ turn }: MatchSummary, text: Text): string | undefined => turn && text.duel.turn(userMention(turn));

const standing = (match: MatchSummary, text: Text): string => dotted(boldRange(match.range, text), turnOf(match, text));

const saltLine = ({ salt }: Proof, text: Text): string => `-# ${text.recap.salt(salt)}`;

const buttonsFor = ({ id, mode }: MatchSummary, text: Text): Button[] =>
  mode === 'duel' ? playButtons(id, text) : [guessButton(id, text)];

export function invitation({ id, opponentId, dueAt }: OutcomeOf<'duel-invited'>, { text, userId }: Scene): View {
  return {
    to: userId,
    text: `⚔️ ${text.duel.invitation(userMention(opponentId), time(new Date(dueAt), 'R'))}`,
    pings: opponentId,
    buttons: [
      { action: 'accept', args: [id], label: text.buttons.accept, style: 'main' },
      { action: 'decline', args: [id], label: text.buttons.decline, style: 'plain' },
    ],
  };
}

export function matchCard(started: OutcomeOf<'race-started' | 'duel-started'>, scene: Scene): View {
  const { text, userId } = scene;
  const { match } = started;
  return {
    to: userId,
    text: dotted(text[match.mode].begins, turnOf(match, text)),
    card: startCard(match.mode, lines(text.card.secretIn(match.start), text[match.mode].rules), started, scene),
    buttons: buttonsFor(match, text),
  };
}

export const matchStatus = (match: MatchSummary, { text }: Scene): View => ({
  text: dotted(text.modes[match.mode], standing(match, text)),
  buttons: buttonsFor(match, text),
  isPrivate: true,
});

/** Restates a match after answers that may have arrived out of order. */
export const matchPostscript = (match: MatchSummary, text: Text): View => ({
  text: `-# ${dotted(text.modes[match.mode], standing(match, text))}`,
  isPostscript: true,
});

export const matchMiss = ({ match, guess, verdict }: OutcomeOf<'match-miss'>, { text, userId }: Scene): View => ({
  to: userId,
  text: dotted(verdictLine(guess, verdict, text), standing(match, text)),
  sketch: numberLine(match.start, match.range, text),
});

export function matchFreeMiss({ match, why }: OutcomeOf<'match-free-miss'>, { text, userId }: Scene): View {
  const reason = {
    outside: text.round.free(match.range),
    'out-of-turn': dotted(text.duel.outOfTurn, boldRange(match.range, text)),
    'not-whole': text.refusals['not-whole'],
  }[why];
  return { to: userId, text: dotted(reason, turnOf(match, text)), isPrivate: true };
}

export function raceWon(won: OutcomeOf<'race-won'>, { text, userId }: Scene): View {
  const { score } = won;
  return {
    to: userId,
    text: lines(
      `${text.race.won} 🏁 ${text.round.reveal(won.secret)}`,
      score ? dotted(text.board.wins(score.wins), placeTaken(score.place, 'race', text)) : text.race.uncontested,
      saltLine(won, text),
    ),
  };
}

export function duelWon(won: DuelWon, { text }: Scene): View {
  const { winnerId, loserId, score } = won;
  const rating = (userId: string, now: number, change: number): string =>
    `${userMention(userId)} **${text.number(now)}** (${text.signed(change)})`;
  const ratings =
    score &&
    dotted(rating(winnerId, score.winnerRating, score.stake), rating(loserId, score.loserRating, -score.stake));
  return {
    to: winnerId,
    text: lines(
      `${text.duel.won[won.by](userMention(loserId))} 🏆 ${text.round.reveal(won.secret)}`,
      ratings ? text.duel.ratings(ratings) : text.duel.unrated,
      saltLine(won, text),
    ),
    buttons: [{ action: 'rematch', args: [winnerId, loserId], label: text.buttons.rematch, style: 'main' }],
  };
}

export function matchEnded({ why, proof }: MatchEnded, { text }: Scene): View {
  const reason = text.calledOff[why];
  return { text: proof ? lines(`${reason} ${text.round.reveal(proof.secret)}`, saltLine(proof, text)) : reason };
}
