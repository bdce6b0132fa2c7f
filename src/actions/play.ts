import type { Reading } from '../game/parse.ts';
import { hasSeen, withSeen } from '../game/seen.ts';
import { guessInDuel } from '../steps/duels.ts';
import { gamesFor, isPlayerIn } from '../steps/games.ts';
import { saveMatch } from '../steps/matches.ts';
import { noGame, type Outcome, refused } from '../steps/outcomes.ts';
import { guessInRace } from '../steps/races.ts';
import { beginRound, guessInRound, timeOutRound } from '../steps/rounds.ts';
import { type Actor, act, type Deps, type Scope } from '../steps/scope.ts';
import { duelSummary, raceSummary } from '../steps/summaries.ts';
import type { Game, Invitation } from '../store/records.ts';

/** A typed message, as far as the game cares. */
export type Typed = Reading | { readonly kind: 'yes' };

type Guessable = Exclude<Game, Invitation>;

async function gameToGuessIn(scope: Scope, actor: Actor, gameId?: string): Promise<Guessable | undefined> {
  await timeOutRound(scope, actor.userId);
  return gamesFor(scope, actor, gameId).find((game) => game.kind !== 'invitation');
}

/** Every guess comes through here, however it was made. */
async function judge(scope: Scope, actor: Actor, game: Guessable, reading: Reading): Promise<Outcome> {
  if (reading.kind !== 'number') {
    if (game.kind === 'round') return refused('not-whole');
    const match = game.kind === 'race' ? raceSummary(game) : duelSummary(game);
    return { kind: 'match-free-miss', match, why: 'not-whole' };
  }
  switch (game.kind) {
    case 'round':
      return guessInRound(scope, actor, game, reading.value);
    case 'race':
      return guessInRace(scope, actor, game, reading.value);
    case 'duel':
      return guessInDuel(scope, actor, game, reading.value);
  }
}

export function submitGuess(deps: Deps, actor: Actor, reading: Reading, gameId?: string): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    const game = await gameToGuessIn(scope, actor, gameId);
    return game ? judge(scope, actor, game, reading) : noGame(gameId);
  });
}

/** Which of a member's messages here could matter. It reads memory alone, so chat never reaches storage. */
export function listensTo(deps: Deps, guildId: string, channelId: string, userId: string): 'all' | 'numbers' | 'none' {
  const { store } = deps;
  const own = store.peek(guildId, 'round', userId) ?? store.peek(guildId, 'offer', userId);
  if (own?.channelId === channelId) return 'all';
  const match = store.peek(guildId, 'match', channelId);
  return match && match.kind !== 'invitation' && isPlayerIn(match, userId) ? 'numbers' : 'none';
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

    const found = await gameToGuessIn(scope, actor);
    if (found?.channelId !== channelId || hasSeen(found.seen, eventId)) return undefined;
    const game = { ...found, seen: withSeen(found.seen, eventId) };
    if (game.kind === 'round') tx.put('round', userId, game);
    else saveMatch(scope, game);
    return judge(scope, actor, game, typed);
  });
}
