import { roleMention, userMention } from 'discord.js';
import type { GiveawayRestored, GiveawayStarted, GiveawayWon, PlacedEntrant } from '../records/news.ts';
import type { GiveawaySummary } from '../steps/games/summaries.ts';
import type { NotEnteredReason, OutcomeOf } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { guessButton } from './buttons.ts';
import { cardOf } from './card.ts';
import { saltLine } from './match.ts';
import { atAndFromNow, boldRange, dotted, fromNow, lines, plainText, prizeText, shortenedPrize } from './parts.ts';
import { type Audience, type Button, note, type View } from './view.ts';

const BRIEF_PRIZE_LENGTH = 40;

export function giveawayCard(started: GiveawayStarted, { text }: Audience): View {
  const { id, prize, hostId, roleId, requiredRoleId, winnerCount, range, guessLimit, dueAt, fingerprint } = started;
  const { giveaway } = text;
  const rules = lines(giveaway.howToEnter, giveaway.whoWins(winnerCount), started.tiesGoBy === 'lot' && giveaway.ties);
  return {
    to: hostId,
    content: lines(
      giveaway.begins,
      giveaway.prize(prizeText(prize)),
      roleId && giveaway.role(roleMention(roleId)),
      dotted(text.card.secretIn(range), giveaway.guessLimit(text.board.guesses(guessLimit))),
      requiredRoleId && giveaway.requires(roleMention(requiredRoleId)),
      giveaway.deadline(atAndFromNow(dueAt)),
    ),
    card: cardOf('giveaway', rules, fingerprint, text),
    buttons: [guessButton(id, text)],
  };
}

/** The Guess button, if the member who is being answered can still use it. */
export function giveawayButtons(
  { id, hostId, left, phase, missingRoleId }: GiveawaySummary,
  { text, userId }: Audience,
): Button[] {
  return hostId !== userId && left > 0 && phase === 'open' && !missingRoleId ? [guessButton(id, text)] : [];
}

export function giveawayPosition(giveaway: GiveawaySummary, { text, userId, channelId }: Audience): string {
  const { hostId, prize, entrants, range, left, guesses, phase, dueAt, hasLostGuesses, missingRoleId } = giveaway;
  // A member may be in several giveaways, and their status must fit one message.
  const shown = giveaway.channelId === channelId ? prize : shortenedPrize(prize, BRIEF_PRIZE_LENGTH);
  const isHost = hostId === userId;
  const count = isHost ? entrantsLine(entrants, text) : !missingRoleId && text.round.left(left);
  const progress = phase === 'open' ? text.giveaway.ends(fromNow(dueAt)) : text.giveaway.phases[phase];
  return lines(
    dotted(boldRange(range, text), count, progress),
    text.giveaway.prize(prizeText(shown)),
    !isHost && missingRoleId && text.giveaway.requires(roleMention(missingRoleId)),
    guesses.length > 0 && text.giveaway.yourGuesses(dotted(...guesses.map((guess) => text.number(guess)))),
    hasLostGuesses && `-# ${text.giveaway.withdrawn}`,
  );
}

const entrantsLine = (entrants: number | undefined, text: Text): string | false =>
  entrants !== undefined && text.giveaway.entrants(entrants);

export function giveawayStopQuestion(
  { giveaway, match }: OutcomeOf<'giveaway-stop-asked'>,
  { text, userId }: Audience,
): View {
  const { id, hostId, entrants, phase } = giveaway;
  const isHost = hostId === userId;
  const mayReopen = isHost && giveaway.mayReopen;
  const buttons: Button[] = [{ name: 'call-off', args: [id], label: text.buttons.callOff, style: 'danger' }];
  if (isHost) buttons.push({ name: 'draw', args: [id], label: text.buttons.drawNow, style: 'main' });
  if (mayReopen) buttons.push({ name: 'reopen', args: [id], label: text.buttons.reopen, style: 'plain' });
  const beside = match?.kind === 'race' ? 'race' : 'duel';
  if (match) buttons.push({ name: 'stop', args: [match.id], label: text.buttons.stop[beside], style: 'plain' });
  const question = lines(
    match && text.giveaway.stopWhich,
    phase === 'restored' && text.giveaway.restoredWarning,
    text.giveaway.stopQuestion,
    isHost && text.giveaway.drawNowMeans,
    mayReopen && text.giveaway.reopenMeans,
    entrantsLine(entrants, text),
  );
  return { ...note(question), buttons };
}

export function guessEntered({ match, guess }: OutcomeOf<'giveaway-miss'>, audience: Audience): View {
  const { text } = audience;
  const content = lines(
    dotted(text.giveaway.entered(guess), text.round.left(match.left)),
    `-# ${text.giveaway.drawnAt(fromNow(match.dueAt))}`,
  );
  return { ...note(content), buttons: giveawayButtons(match, audience) };
}

export function guessNotEntered({ match, why }: OutcomeOf<'giveaway-free-miss'>, audience: Audience): View {
  const { round, giveaway } = audience.text;
  const left = round.left(match.left);
  const wordings: Record<NotEnteredReason, string> = {
    outside: dotted(round.free(match.range), left),
    repeat: dotted(giveaway.repeat, left),
    'not-whole': dotted(round.notWhole(match.range), left),
    late: giveaway.late,
    'over-limit': `${giveaway.overLimit} ${giveaway.drawnAt(fromNow(match.dueAt))}`,
    'role-missing': giveaway.roleMissing(roleMention(match.missingRoleId ?? '')),
  };
  return { ...note(wordings[why]), buttons: giveawayButtons(match, audience) };
}

export const buttonOnly = ({ id, isOpen }: OutcomeOf<'giveaway-button-only'>, { text }: Audience): View => ({
  ...note(isOpen ? text.giveaway.buttonOnly : text.giveaway.late),
  buttons: isOpen ? [guessButton(id, text)] : [],
});

export const giveawayRestored = ({ prize, hostId, callOffAt }: GiveawayRestored, { text }: Audience): View => ({
  content: lines(
    `🎁 ${text.giveaway.prize(prizeText(prize))}`,
    text.giveaway.restored(userMention(hostId), fromNow(callOffAt)),
  ),
});

export function giveawayWon(won: GiveawayWon, { text }: Audience): View {
  const { winners, runnersUp, hostId, prize, secret, entrants } = won;
  const closest = ({ guess }: PlacedEntrant): string | false => guess !== undefined && text.giveaway.closest(guess);
  const winnerLine = (winner: PlacedEntrant): string =>
    dotted(`${userMention(winner.userId)} ${text.giveaway.won}`, closest(winner));
  // A mention that does not ping can show as a raw id, so a runner-up's name follows it.
  const nameOf = ({ name }: PlacedEntrant): string => (name ? ` (${plainText(name)})` : '');
  const runnerUpLine = (entrant: PlacedEntrant, index: number): string =>
    dotted(`\`#${winners.length + index + 1}\` ${userMention(entrant.userId)}${nameOf(entrant)}`, closest(entrant));
  return {
    content: lines(
      ...winners.map(winnerLine),
      `🎁 ${text.giveaway.prize(prizeText(prize))}`,
      won.isDrawnEarly && text.giveaway.drawnEarly,
      text.round.reveal(secret),
      dotted(text.giveaway.host(userMention(hostId)), entrantsLine(entrants, text)),
      runnersUp.length > 0 && text.giveaway.runnersUp,
      ...runnersUp.map(runnerUpLine),
      saltLine(won, text),
    ),
    pings: winners.map(({ userId }) => userId),
  };
}
