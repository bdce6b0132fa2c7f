import { roleMention, userMention } from 'discord.js';
import type { GiveawayStarted, GiveawayWon } from '../../records/news.ts';
import type { GiveawaySummary } from '../../steps/games/summaries.ts';
import type { OutcomeOf } from '../../steps/outcomes.ts';
import type { Text } from '../../text/index.ts';
import { guessButton } from './buttons.ts';
import { cardOf, howToGuess } from './card.ts';
import { saltLine } from './match.ts';
import { atAndFromNow, boldRange, dotted, fromNow, lines, plainText } from './parts.ts';
import type { Audience, View } from './view.ts';

export function giveawayCard(started: GiveawayStarted, audience: Audience): View {
  const { text } = audience;
  const { id, prize, hostId, roleId, range, guessLimit, dueAt, fingerprint } = started;
  const body = lines(
    text.giveaway.prize(plainText(prize)),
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

export const giveawayPosition = ({ hostId, range, left, dueAt }: GiveawaySummary, { text, userId }: Audience): string =>
  dotted(boldRange(range, text), hostId !== userId && text.round.left(left), text.giveaway.ends(fromNow(dueAt)));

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
    repeat: dotted(text.giveaway.repeat, left),
    'over-limit': text.giveaway.overLimit(fromNow(match.dueAt)),
    'not-whole': text.round.notWhole(match.range),
  }[why];
  return { to: userId, content: dotted(isNamed && text.modes.giveaway, content), isPrivate: true };
}

export const countedMisses = (count: number, text: Text): View => ({ content: `-# ${text.giveaway.more(count)}` });

export function giveawayWon(won: GiveawayWon, { text }: Audience): View {
  const { winnerId, hostId, prize, guess, secret } = won;
  return {
    to: winnerId,
    content: lines(
      text.giveaway.won,
      `🎁 ${text.giveaway.prize(plainText(prize))}`,
      `${text.round.reveal(secret)} ${guess === secret ? text.giveaway.hit : text.giveaway.closest(guess)}`,
      text.giveaway.host(userMention(hostId)),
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
