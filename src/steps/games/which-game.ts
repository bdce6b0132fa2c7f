import type { Game, Invitation, OpenDuel, OpenGiveaway, OpenMatch, OpenRace } from '../../records/games.ts';
import { memberOf } from '../members.ts';
import { type Outcome, refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { openMatchIn } from './matches.ts';
import { roundOf, takeUpDaily } from './round.ts';
import { timeOutRound } from './time-outs.ts';

/** In place of a game's id: whichever solo round the member has open. */
export const OWN_ROUND = 'own';

export function isPlayerIn(match: OpenMatch, userId: string): boolean {
  if (match.kind === 'giveaway') return match.hostId !== userId;
  return match.kind === 'race' || match.players.includes(userId);
}

/** Whether anyone may join it. Nobody is bound to such a game, so nobody quits it. */
export const isForAll = (game: Game): game is OpenRace | OpenGiveaway =>
  game.kind === 'race' || game.kind === 'giveaway';

/** The lowest is meant first. A duel has a clock running, and a round has no rival to lose to. */
function rankOf(game: Game, channelId: string): number {
  switch (game.kind) {
    case 'duel':
    case 'invitation':
      return 1;
    case 'round':
      return game.channelId === channelId ? 2 : 4;
    case 'race':
    case 'giveaway':
      return 3;
  }
}

/** Comes before any move. A daily's button takes it up if it was put aside, so this may end in a refusal. */
export async function catchUp(scope: Scope, actor: Actor, gameId?: string): Promise<Outcome | undefined> {
  await timeOutRound(scope, actor.userId);
  const aside = scope.tx.live('aside', actor.userId);
  if (!aside || aside.id !== gameId) return undefined;
  const outcome = await takeUpDaily(scope, actor, aside);
  return outcome.kind === 'round-started' ? undefined : outcome;
}

/** The games that a member's move here could mean, best first. The id on a button narrows them to its own game. */
export function gamesFor(scope: Scope, { userId, channelId }: Actor, gameId?: string): Game[] {
  const round = roundOf(scope, userId);
  const match = openMatchIn(scope, channelId);
  const games: Game[] = [];
  if (round) games.push(round);
  if (match && isPlayerIn(match, userId)) games.push(match);

  if (gameId === OWN_ROUND) return games.filter(({ kind }) => kind === 'round');
  if (gameId !== undefined) return games.filter(({ id }) => id === gameId);
  return games.sort((a, b) => rankOf(a, channelId) - rankOf(b, channelId));
}

/** Why a move, or the button of the game with this id, found nothing to act on. */
export async function whyNoGame(scope: Scope, { userId, channelId }: Actor, gameId?: string): Promise<Outcome> {
  const { tx } = scope;
  const isNamed = gameId !== undefined && gameId !== OWN_ROUND;
  const match = openMatchIn(scope, channelId);
  const isHost = match?.kind === 'giveaway' && match.hostId === userId;
  if (isHost && (gameId === undefined || gameId === match.id)) return refused('own-giveaway');
  if (!isNamed && tx.live('aside', userId)) return refused('daily-aside');
  const round = (await memberOf(scope, userId)).lastRound;
  const isOfLastRound = gameId === OWN_ROUND || gameId === round?.id;
  if (round?.ending === 'timed-out' && isOfLastRound) return { kind: 'round-timed-out', round };
  if (!isNamed) return refused('no-round');
  const rounds = [...tx.list('round'), ...tx.list('aside')];
  const isOpen = match?.id === gameId || rounds.some(([, { id }]) => id === gameId);
  return refused(isOpen ? 'not-your-round' : 'game-over');
}

/** A member's duels and invitations, in every channel. */
export const duelsOf = ({ tx }: Scope, userId: string): (OpenDuel | Invitation)[] =>
  tx.list('match').flatMap(([, match]) => (!isForAll(match) && isPlayerIn(match, userId) ? [match] : []));

export const invitationFrom = (scope: Scope, userId: string): OpenMatch | undefined =>
  duelsOf(scope, userId).find(({ kind, players }) => kind === 'invitation' && players[0] === userId);
