import type { ParsedNumber } from '../../game/parse.ts';
import type { Game, Guessable, OpenMatch, Typeable } from '../../records/games.ts';
import type { MatchEnded } from '../../records/news.ts';
import type { Outcome } from '../outcomes.ts';
import type { Actor, Awaitable, Scope } from '../scope.ts';
import type { Summary } from './summaries.ts';

// What a kind of game must say of itself. Each kind has a file beside this one, and `kinds.ts` lists them.

/** The game that a number means, and how surely. */
export interface Target<G extends Game = Guessable> {
  readonly game: G;
  /** The game that it could as well have been meant for: a member's round, or the match beside that. */
  readonly other?: Typeable;
  /** It was likely meant for a match that has just ended. */
  readonly isInGracePeriod?: boolean;
}

/** Why a member is taken out of every game. */
export type Withdrawal = 'blocked' | 'forgotten' | 'erased';

export interface GameKind<G extends Game> {
  /** As this member may see it. */
  summary(scope: Scope, game: G, userId: string): Awaitable<Summary & { kind: G['kind'] }>;
  /** Whether it is this member's to give up. */
  mayQuit(game: G, userId: string): boolean;
  quit(scope: Scope, actor: Actor, game: G): Awaitable<Outcome>;
  /** Whether it can be taken back without anyone losing a move. */
  isUnplayed(game: G): boolean;
}

export interface TypeableKind<G extends Game> {
  /** Takes note of a typed message, and returns the game as it then is. Undefined if it is not to be answered. */
  markSeen(scope: Scope, actor: Actor, game: G): G | undefined;
}

export interface GuessableKind<G extends Game> {
  guess(scope: Scope, actor: Actor, target: Target<G>, parsed: ParsedNumber): Awaitable<Outcome>;
}

export interface MatchKind<M extends Game> {
  /** Whether a member may make moves in it. */
  admits(match: M, userId: string): boolean;
  /** Whether it is one of a member's games, wherever they are. */
  involves(scope: Scope, match: M, userId: string): Awaitable<boolean>;
  /** It then takes no more moves, and is left for the tick to end. */
  hasRunOut(scope: Scope, match: M): boolean;
  /** Ends it if it has run out, and puts right a deadline that a fault or a wrong clock has spoilt. */
  checkDeadline(scope: Scope, match: M): Awaitable<void>;
  /** Ends it with no winner and no score. */
  callOff(scope: Scope, match: M, why: MatchEnded['why']): Awaitable<MatchEnded>;
  /** Takes a member out of it, if they have a part in it. */
  withdraw(scope: Scope, match: M, userId: string, why: Withdrawal): Awaitable<void>;
  /** Lets go of it without a word, as when its channel is gone. */
  drop(scope: Scope, match: M): void;
}

/** All that a game of this type must say. */
export type KindOf<G extends Game> = GameKind<G> &
  ([G] extends [Guessable] ? GuessableKind<G> : unknown) &
  ([G] extends [Typeable] ? TypeableKind<G> : unknown) &
  ([G] extends [OpenMatch] ? MatchKind<G> : unknown);
