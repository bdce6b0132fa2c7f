import { roleMention, userMention } from 'discord.js';
import type { GiveawayGap, GiveawayStarted, GiveawayWon } from '../../records/news.ts';
import type { GiveawaySummary } from '../../steps/games/summaries.ts';
import type { OutcomeOf } from '../../steps/outcomes.ts';
import type { Text } from '../../text/index.ts';
import { guessButton } from './buttons.ts';
import { cardOf, howToGuess } from './card.ts';
import { saltLine } from './match.ts';
import { atAndFromNow, boldRange, dotted, fromNow, lines, prizeText, shortened } from './parts.ts';
import type { Audience, Button, View } from './view.ts';
import { note } from './view.ts';

const BRIEF_PRIZE_LENGTH = 40;

export function giveawayCard(started: GiveawayStarted, audience: Audience): View {
  const { text } = audience;
  const { id, prize, hostId, roleId, range, guessLimit, dueAt, fingerprint } = started;
  const body = lines(
    text.giveaway.prize(prizeText(prize)),
    roleId && text.giveaway.role(roleMention(roleId)),
    text.card.secretIn(range),
    text.giveaway.rules(text.board.guesses(guessLimit)),
    text.giveaway.deadline(atAndFromNow(dueAt)),
    howToGuess(audience),
    audience.hearsTyping() && `-# ${text.giveaway.unseen}`,
  );
  return {
    to: hostId,
    content: text.giveaway.begins,
    card: cardOf('giveaway', body, fingerprint, text),
    buttons: [guessButton(id, text)],
  };
}

export function giveawayPosition(giveaway: GiveawaySummary, { text, userId, channelId }: Audience): string {
  const { hostId, prize, entrants, range, left, dueAt, hasLostGuesses } = giveaway;
  // A member may be in several, and the status must fit one message.
  const isBrief = giveaway.channelId !== channelId && prize.length > BRIEF_PRIZE_LENGTH;
  const count = hostId === userId ? entrantsLine(entrants, text) : text.round.left(left);
  return lines(
    dotted(
      boldRange(range, text),
      count,
      giveaway.isClosed ? text.giveaway.drawing : text.giveaway.ends(fromNow(dueAt)),
    ),
    text.giveaway.prize(
      prizeText(isBrief ? shortened(prize.replace(/<a?(:\w+:)\d+>/g, '$1'), BRIEF_PRIZE_LENGTH) : prize),
    ),
    hasLostGuesses && `-# ${text.giveaway.withdrawn}`,
  );
}

const entrantsLine = (entrants: number | undefined, text: Text): string | false =>
  entrants !== undefined && text.giveaway.entrants(entrants);

export const runnersUpLine = (userIds: readonly string[], text: Text): string | false =>
  userIds.length > 0 && text.giveaway.runnersUp(userIds.map(userMention).join(', '));

export function giveawayStopQuestion({ id, hostId, entrants }: GiveawaySummary, { text, userId }: Audience): View {
  const callOff: Button = { name: 'call-off', args: [id], label: text.buttons.callOff, style: 'danger' };
  const draw: Button = { name: 'draw', args: [id], label: text.buttons.drawNow, style: 'main' };
  return {
    ...note(lines(text.giveaway.stopQuestion, entrantsLine(entrants, text))),
    buttons: hostId === userId ? [callOff, draw] : [callOff],
  };
}

/** Private where it can be, since a late entrant can aim between the guesses that they see. */
export const giveawayMiss = (
  { match, guess, isNamed }: OutcomeOf<'giveaway-miss'>,
  { text, userId }: Audience,
): View => ({
  to: userId,
  content: dotted(isNamed && text.modes.giveaway, text.giveaway.miss(guess), text.round.left(match.left)),
  isPrivate: true,
});

export function giveawayFreeMiss(
  { match, why, isNamed }: OutcomeOf<'giveaway-free-miss'>,
  { text, userId }: Audience,
): View {
  const left = text.round.left(match.left);
  const content = {
    outside: dotted(text.round.free(match.range), left),
    late: text.giveaway.late,
    repeat: dotted(text.giveaway.repeat, left),
    'over-limit': text.giveaway.overLimit(fromNow(match.dueAt)),
    'not-whole': text.round.notWhole(match.range),
  }[why];
  return { to: userId, content: dotted(isNamed && text.modes.giveaway, content), isPrivate: true };
}

export const giveawayGap = ({ id }: GiveawayGap, { text }: Audience): View => ({
  content: `🎁 ${text.giveaway.gap} ${text.giveaway.guessAgain}`,
  buttons: [guessButton(id, text)],
});

export const countedMisses = (count: number, text: Text): View => ({ content: `-# ${text.giveaway.more(count)}` });

export function giveawayWon(won: GiveawayWon, { text }: Audience): View {
  const { winnerId, hostId, prize, guess, secret, entrants, runnersUp = [] } = won;
  return {
    to: winnerId,
    content: lines(
      text.giveaway.won,
      `🎁 ${text.giveaway.prize(prizeText(prize))}`,
      `${text.round.reveal(secret)} ${guess === secret ? text.giveaway.hit : text.giveaway.closest(guess)}`,
      dotted(text.giveaway.host(userMention(hostId)), entrantsLine(entrants, text)),
      runnersUpLine(runnersUp, text),
      won.hadGap && text.giveaway.gap,
      saltLine(won, text),
    ),
    pings: winnerId,
  };
}

/** For all to see, where the private answer was lost. */
export const sealedMiss = ({ match }: OutcomeOf<'giveaway-miss'>, { text, userId }: Audience): View => ({
  to: userId,
  content: dotted(text.giveaway.sealedMiss, text.round.left(match.left)),
});
