import type { ParsedNumber } from '../../game/parse.ts';
import type { Game, Guessable, OpenMatch, OpenRace, Typeable } from '../../records/games.ts';
import type { MatchEnded } from '../../records/news.ts';
import type { Outcome } from '../outcomes.ts';
import type { Actor, Awaitable, Scope } from '../scope.ts';
import type { Summary } from './summaries.ts';

// Each kind of game implements these interfaces in its own file in this folder, and `kinds.ts` lists the kinds.

/** The game that a guess goes to, with any signs that it was meant for another. */
export interface Target<G extends Game = Guessable> {
  readonly game: G;
  /** Another game that the guess could have been meant for: the member's round, or the match in this channel. */
  readonly other?: Typeable;
  /** True if the guess was probably meant for a match that has just ended. */
  readonly isInGracePeriod?: boolean;
  /** A race beside the round, about which the member has not chosen. They are then asked which game they mean. */
  readonly unchosenRace?: OpenRace;
}

/** Why a member is taken out of every game. */
export type Withdrawal = 'blocked' | 'forgotten' | 'erased';

export interface GameKind<G extends Game> {
  /** Returns the part of the game that this member is allowed to see. */
  summary(scope: Scope, game: G, userId: string): Awaitable<Summary & { kind: G['kind'] }>;
  mayQuit(game: G, userId: string): boolean;
  quit(scope: Scope, actor: Actor, game: G): Awaitable<Outcome>;
  /** Whether the game can be cancelled without anyone losing a move. */
  isUnplayed(game: G): boolean;
}

export interface TypeableKind<G extends Game> {
  /** Records a typed message and returns the updated game, or undefined if the message is a duplicate or too old. */
  markSeen(scope: Scope, actor: Actor, game: G): G | undefined;
}

export interface GuessableKind<G extends Game> {
  guess(scope: Scope, actor: Actor, target: Target<G>, parsed: ParsedNumber): Awaitable<Outcome>;
}

export interface MatchKind<M extends Game> {
  /** Whether the member is allowed to make moves in the match. */
  admits(match: M, userId: string): boolean;
  /** Whether the member takes part in the match, so that it is listed among their games in any channel. */
  involves(scope: Scope, match: M, userId: string): Awaitable<boolean>;
  /** Whether the scheduler should end the match, which then accepts no moves. An outage delays this past `dueAt`. */
  hasRunOut(scope: Scope, match: M): boolean;
  /** Ends the match if its time is up. Otherwise, corrects its deadline after an outage or a wrong clock. */
  checkDeadline(scope: Scope, match: M): Awaitable<void>;
  /** Ends the match with no winner and no score. */
  callOff(scope: Scope, match: M, why: MatchEnded['why']): Awaitable<MatchEnded>;
  /** Removes a member from the match, if they take part in it. */
  withdraw(scope: Scope, match: M, userId: string, why: Withdrawal): Awaitable<void>;
  /** Deletes the match without posting anything, for example when its channel has been deleted. */
  drop(scope: Scope, match: M): void;
}

/** All the methods that a game of type `G` must implement. */
export type KindOf<G extends Game> = GameKind<G> &
  ([G] extends [Guessable] ? GuessableKind<G> : unknown) &
  ([G] extends [Typeable] ? TypeableKind<G> : unknown) &
  ([G] extends [OpenMatch] ? MatchKind<G> : unknown);
