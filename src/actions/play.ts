import type { Reading } from '../game/parse.ts';
import { hasSeen, withSeen } from '../game/seen.ts';
import type { OpenRound } from '../store/records.ts';
import { type Outcome, refused } from './outcomes.ts';
import { beginRound, endRound, guessInRound, openRoundOf, summaryOf } from './rounds.ts';
import { type Actor, act, type Deps, type Turn } from './turn.ts';

/** A typed message, as far as the game cares. */
export type Typed = Reading | { readonly kind: 'yes' };

/** The game that a command means or, given the id on a button, that game alone. */
async function gameFor(turn: Turn, actor: Actor, gameId?: string): Promise<OpenRound | undefined> {
  const round = await openRoundOf(turn, actor.userId);
  return gameId === undefined || round?.id === gameId ? round : undefined;
}

const noGame = (gameId?: string): Outcome => refused(gameId === undefined ? 'no-round' : 'not-your-round');

/** Every guess comes through here, however it was made. */
async function judge(turn: Turn, actor: Actor, game: OpenRound, reading: Reading): Promise<Outcome> {
  return reading.kind === 'number' ? guessInRound(turn, actor, game, reading.value) : refused('not-whole');
}

export function submitGuess(deps: Deps, actor: Actor, reading: Reading, gameId?: string): Promise<Outcome> {
  return act(deps, actor, async (turn) => {
    const game = await gameFor(turn, actor, gameId);
    return game ? judge(turn, actor, game, reading) : noGame(gameId);
  });
}

export function quitGame(deps: Deps, actor: Actor, gameId?: string): Promise<Outcome> {
  return act(deps, actor, async (turn) => {
    const game = await gameFor(turn, actor, gameId);
    return game ? endRound(turn, actor, game, 'quit') : noGame(gameId);
  });
}

export function showStatus(deps: Deps, actor: Actor, gameId?: string): Promise<Outcome> {
  return act(deps, actor, async (turn) => {
    const game = await gameFor(turn, actor, gameId);
    return game ? { kind: 'round-status', round: summaryOf(game) } : noGame(gameId);
  });
}

/** Whether a message by this member here could matter. It reads memory alone, so chat never reaches storage. */
export function isListening({ store }: Deps, guildId: string, channelId: string, userId: string): boolean {
  return (
    store.peek(guildId, 'round', userId)?.channelId === channelId ||
    store.peek(guildId, 'offer', userId)?.channelId === channelId
  );
}

/** Undefined is silence. */
export function hearMessage(deps: Deps, actor: Actor, typed: Typed): Promise<Outcome | undefined> {
  return act(deps, actor, async (turn) => {
    const { tx } = turn;
    const { userId, channelId, eventId } = actor;
    const offer = tx.live('offer', userId);
    if (offer?.channelId === channelId) {
      if (hasSeen(offer.seen, eventId)) return undefined;
      tx.delete('offer', userId);
      if (typed.kind === 'yes' && offer.dueAt > turn.now) return beginRound(turn, actor, offer.rules);
    }
    if (typed.kind === 'yes' || typed.kind === 'chat') return undefined;

    const game = await gameFor(turn, actor);
    if (game?.channelId !== channelId || hasSeen(game.seen, eventId)) return undefined;
    const marked = { ...game, seen: withSeen(game.seen, eventId) };
    tx.put('round', userId, marked);
    return judge(turn, actor, marked, typed);
  });
}
