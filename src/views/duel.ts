import { userMention } from 'discord.js';
import { DUEL_RANGE } from '../game/duel.ts';
import type { DuelResumed, DuelWon } from '../records/news.ts';
import type { OutcomeOf } from '../steps/outcomes.ts';
import { invitationButtons, playButtons } from './buttons.ts';
import { howToGuess, startCard } from './card.ts';
import { duelPosition, saltLine, turnLine } from './match.ts';
import { dotted, fromNow, lines } from './parts.ts';
import { statusView } from './status.ts';
import type { Audience, View } from './view.ts';

export function duelInvitation({ invitation }: OutcomeOf<'duel-invited'>, { text }: Audience): View {
  const { id, players, dueAt } = invitation;
  const [challengerId, opponentId] = players;
  return {
    to: challengerId,
    content: `⚔️ ${text.duel.invitation(userMention(opponentId), fromNow(dueAt))}`,
    pings: [opponentId],
    buttons: invitationButtons(id, text),
  };
}

export function duelCard(started: OutcomeOf<'duel-started'>, audience: Audience): View {
  const { text, userId } = audience;
  const { match } = started;
  const [challengerId] = match.players;
  if (match.channelId !== audience.channelId) return statusView({ games: [match] }, audience);
  return {
    to: userId,
    content: lines(text.duel.begins(userMention(challengerId)), text.duel.secrets(DUEL_RANGE), turnLine(match, text)),
    pings: [challengerId],
    card: startCard(
      'duel',
      lines(text.duel.rules, !started.isRated && text.duel.unrated, howToGuess(audience)),
      started,
      text,
    ),
    buttons: playButtons(match.id, text),
  };
}

export const duelResumed = (duel: DuelResumed, { text }: Audience): View => ({
  content: lines(`⚔️ ${text.duel.resumed}`, dotted(text.modes.duel, duelPosition(duel, text))),
});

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
      text.duel.won[won.by](userMention(loserId)),
      `🏆 ${text.duel.reveal(won.secret, userMention(winnerId), won.loserSecret, userMention(loserId))}`,
      changes ? text.duel.ratings(changes) : text.duel.unrated,
      saltLine(won, text),
    ),
    buttons: [{ name: 'rematch', args: [winnerId, loserId], label: text.buttons.rematch, style: 'main' }],
  };
}
