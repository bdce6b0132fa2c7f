import type { ParsedNumber } from '../../game/parse.ts';
import type { Game, Guessable, OpenMatch } from '../../records/games.ts';
import type { MatchEnded } from '../../records/news.ts';
import type { Outcome } from '../outcomes.ts';
import type { Actor, Awaitable, Scope } from '../scope.ts';
import type { Summary } from './summaries.ts';

// Each kind of round or match implements these interfaces in its own file in this folder, and `kinds.ts` lists the
// kinds.

/** Why a member is taken out of every game. */
export type Withdrawal = 'blocked' | 'forgotten' | 'erased';

export interface GameKind<G extends Game> {
  /** Returns the part of the game that members are allowed to see. */
  summary(game: G): Summary & { kind: G['kind'] };
  mayQuit(game: G, userId: string): boolean;
  quit(scope: Scope, actor: Actor, game: G): Awaitable<Outcome>;
  /** Whether the game can be cancelled without anyone losing a move. */
  isUnplayed(game: G): boolean;
}

export interface GuessableKind<G extends Game> {
  guess(scope: Scope, actor: Actor, game: G, parsed: ParsedNumber): Awaitable<Outcome>;
}

export interface MatchKind<M extends Game> {
  /** Whether the member is allowed to make moves in the match. */
  admits(match: M, userId: string): boolean;
  /** Whether the scheduler should end the match, which then accepts no moves. An outage delays this past `dueAt`. */
  hasRunOut(scope: Scope, match: M): boolean;
  /** Ends the match if its time is up. Otherwise, corrects its deadline after an outage or a wrong clock. */
  checkDeadline(scope: Scope, match: M): Awaitable<void>;
  /** Ends the match with no winner and no score. */
  callOff(scope: Scope, match: M, why: MatchEnded['why']): Awaitable<MatchEnded>;
  /** Removes a member from the match, if they take part in it. */
  withdraw(scope: Scope, match: M, userId: string, why: Withdrawal): Awaitable<void>;
}

/** All the methods that a game of type `G` must implement. */
export type KindOf<G extends Game> = GameKind<G> &
  ([G] extends [Guessable] ? GuessableKind<G> : unknown) &
  ([G] extends [OpenMatch] ? MatchKind<G> : unknown);
