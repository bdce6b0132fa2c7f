import { isInvitation, rivalOf, takesGuessesFrom } from '../game/match.ts';
import type { Reading } from '../game/parse.ts';
import { hasSeen, withSeen } from '../game/seen.ts';
import { callOff, guessInMatch, matchSummaryOf, openMatchIn, winDuel } from '../steps/matches.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import { beginRound, endRound, guessInRound, openRoundOf, summaryOf } from '../steps/rounds.ts';
import { type Actor, act, type Deps, type Scope } from '../steps/scope.ts';
import type { OpenMatch, OpenRound } from '../store/records.ts';

/** In place of a game's id: whichever solo round the member has open. */
export const OWN_ROUND = 'own';

/** A typed message, as far as the game cares. */
export type Typed = Reading | { readonly kind: 'yes' };

type Game = OpenRound | OpenMatch;

const isRound = (game: Game): game is OpenRound => 'rules' in game;

/**
 * The games that a move could mean, best first: the member's round here, the channel's match, their round elsewhere.
 * The id on a button narrows it to that game alone.
 */
async function gamesFor(scope: Scope, { userId, channelId }: Actor, gameId?: string): Promise<Game[]> {
  const round = await openRoundOf(scope, userId);
  const open = openMatchIn(scope, channelId);
  const match = open && takesGuessesFrom(open, userId) ? open : undefined;
  const games = gameId === OWN_ROUND ? [round] : round?.channelId === channelId ? [round, match] : [match, round];
  return games.filter((game) => game !== undefined).filter(({ id }) => [undefined, OWN_ROUND, id].includes(gameId));
}

const noGame = (gameId?: string): Outcome => refused(gameId === undefined ? 'no-round' : 'not-your-round');

/** Every guess comes through here, however it was made. */
async function judge(scope: Scope, actor: Actor, game: Game, reading: Reading): Promise<Outcome> {
  if (reading.kind !== 'number') {
    return isRound(game)
      ? refused('not-whole')
      : { kind: 'match-free-miss', match: matchSummaryOf(game), why: 'not-whole' };
  }
  return isRound(game)
    ? guessInRound(scope, actor, game, reading.value)
    : guessInMatch(scope, actor, game, reading.value);
}

export function submitGuess(deps: Deps, actor: Actor, reading: Reading, gameId?: string): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    const [game] = await gamesFor(scope, actor, gameId);
    return game ? judge(scope, actor, game, reading) : noGame(gameId);
  });
}

export function quitGame(deps: Deps, actor: Actor, gameId?: string): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    const games = await gamesFor(scope, actor, gameId);
    for (const game of games) {
      if (isRound(game)) return endRound(scope, actor, game, 'quit');
      if (game.mode === 'duel') return winDuel(scope, game, rivalOf(game.players, actor.userId), 'quit');
    }
    if (games.length > 0) return refused('race-has-no-quit');
    const match = gameId === undefined ? openMatchIn(scope, actor.channelId) : undefined;
    const isInvolved = match && isInvitation(match) && match.players.includes(actor.userId);
    return isInvolved ? callOff(scope, match, 'withdrawn') : noGame(gameId);
  });
}

export function showStatus(deps: Deps, actor: Actor, gameId?: string): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    const games = await gamesFor(scope, actor, gameId);
    const game = games.find(isRound) ?? games[0];
    if (!game) return noGame(gameId);
    return isRound(game)
      ? { kind: 'round-status', round: summaryOf(game) }
      : { kind: 'match-status', match: matchSummaryOf(game) };
  });
}

/** Which of a member's messages here could matter. It reads memory alone, so chat never reaches storage. */
export function listensTo(deps: Deps, guildId: string, channelId: string, userId: string): 'all' | 'numbers' | 'none' {
  const { store } = deps;
  const own = store.peek(guildId, 'round', userId) ?? store.peek(guildId, 'offer', userId);
  if (own?.channelId === channelId) return 'all';
  const match = store.peek(guildId, 'match', channelId);
  return match && takesGuessesFrom(match, userId) ? 'numbers' : 'none';
}

/** Undefined is silence. */
export function hearMessage(deps: Deps, actor: Actor, typed: Typed): Promise<Outcome | undefined> {
  return act(deps, actor, async (scope) => {
    const { tx } = scope;
    const { userId, channelId, eventId } = actor;
    const offer = tx.live('offer', userId);
    if (offer?.channelId === channelId) {
      if (hasSeen(offer.seen, eventId)) return undefined;
      tx.delete('offer', userId);
      if (typed.kind === 'yes' && offer.dueAt > scope.now) return beginRound(scope, actor, offer.rules);
    }
    if (typed.kind === 'yes' || typed.kind === 'chat') return undefined;

    const [found] = await gamesFor(scope, actor);
    if (found?.channelId !== channelId || hasSeen(found.seen, eventId)) return undefined;
    const game = { ...found, seen: withSeen(found.seen, eventId) };
    if (isRound(game)) tx.put('round', userId, game);
    else tx.put('match', channelId, game);
    return judge(scope, actor, game, typed);
  });
}
