import type { ParsedNumber } from '../../game/parse.ts';
import { isPossible } from '../../game/round.ts';
import type { Game, OpenMatch, OpenRace, OpenRound, Typeable } from '../../records/games.ts';
import type { Outcome, Refusal } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { pointToButton } from './giveaway.ts';
import type { Target } from './kind.ts';
import { isTypeable, kindOf, openMatchIn, summariesFor } from './kinds.ts';
import { answerStaleButton, OWN_ROUND } from './no-game.ts';
import { resumeDaily, roundOf } from './round.ts';
import { isInGracePeriod, isUnchosen, takesNumbersBefore } from './side-by-side.ts';
import { gamesOf, statusOf } from './status.ts';
import { answerLateNumber, timedOutOf, timeOutRound } from './time-outs.ts';

// A member can have several games open at once. This file decides which one a guess or a quit applies to.

/** How a move was made: typed, by command, or on the button of the game with this id. */
export type InputSource = { readonly by: 'message' | 'command' } | { readonly by: 'button'; readonly gameId: string };

export const sourceOf = (gameId?: string): InputSource =>
  gameId === undefined ? { by: 'command' } : { by: 'button', gameId };

interface NoGame {
  readonly game?: undefined;
  /** The reply to send. If there is none, a typed message is treated as chat and ignored. */
  readonly answer?: Outcome;
}

export async function targetOfNumber(
  scope: Scope,
  actor: Actor,
  source: InputSource,
  parsed?: ParsedNumber,
): Promise<Target | NoGame> {
  const found =
    source.by === 'button'
      ? await gameOfButton(scope, actor, source.gameId)
      : await gameOfTypedOrCommand(scope, actor, source);
  const { game } = found;
  if (!game) return found;
  if (game.kind === 'invitation') return {};
  const round = roundOf(scope, actor.userId);
  if (game !== round) return { game, other: round };
  const other = matchToGuessIn(scope, actor);
  if (source.by === 'button') return { game, other };
  const unchosenRace = unchosenRaceOf(scope, actor, round);
  // Guesses in a race cost nothing, so a number that cannot be for the round goes there without a question.
  if (unchosenRace && parsed?.kind === 'number' && !isPossible(round, parsed.value))
    return { game: unchosenRace, other: round };
  return { game, other, unchosenRace, isInGracePeriod: isInGracePeriod(scope, round, actor.channelId) };
}

/** Finds the game that a member chose for their waiting number. `mode` is their round's mode, or `race`. */
export async function targetOfChoice(
  scope: Scope,
  actor: Actor,
  mode: string,
): Promise<(Target & { guess: number }) | NoGame> {
  const refuse = async (why: Refusal): Promise<NoGame> => ({
    answer: { kind: 'refused', why, status: await statusOf(scope, actor) },
  });
  await timeOutRound(scope, actor.userId);
  const round = roundOf(scope, actor.userId);
  const guess = round?.beside?.waiting;
  if (guess === undefined || round?.channelId !== actor.channelId) return refuse('no-number-waiting');
  const match = matchToGuessIn(scope, actor);
  if (mode === 'race') return match?.kind === 'race' ? { game: match, other: round, guess } : refuse('game-over');
  return mode === round.rules.mode ? { game: round, other: match, guess } : refuse('not-your-round');
}

/** Finds the game to quit. If that is unclear, the member is asked, as a wrong choice can cost a rating or streak. */
export async function targetOfQuit(scope: Scope, actor: Actor, source: InputSource): Promise<{ game: Game } | NoGame> {
  if (source.by === 'button') return gameOfButton(scope, actor, source.gameId);
  const { userId, channelId } = actor;
  await timeOutRound(scope, userId);
  const first = defaultGame(scope, actor, source);
  const own = (await gamesOf(scope, actor)).filter((game) => kindOf(game).mayQuit(game, userId));
  const isInPlayHere = first !== undefined || own.some((game) => game.channelId === channelId);
  if (source.by === 'message' && !(isInPlayHere && own.length > 0)) return {};

  const [only, another] = own;
  if (!only) return first ? { game: first } : {};
  const isMeant = isTypeable(only) ? only === first : only.channelId === channelId;
  const needsConfirmation =
    (only.kind === 'round' && (isInGracePeriod(scope, only, channelId) || unchosenRaceOf(scope, actor, only))) ||
    (only.kind === 'duel' && source.by === 'message');
  if (isMeant && !another && !needsConfirmation) return { game: only };
  return { answer: { kind: 'quit-unclear', status: { games: await summariesFor(scope, userId, own) } } };
}

export function defaultGame(scope: Scope, actor: Actor, { by }: InputSource): Typeable | undefined {
  const round = roundOf(scope, actor.userId);
  const match = matchToGuessIn(scope, actor);
  if (match && takesNumbersBefore(match, round)) return match;
  if (round?.channelId === actor.channelId) return round;
  const mayReachElsewhere = by !== 'message' && scope.tx.live('match', actor.channelId)?.kind !== 'giveaway';
  return mayReachElsewhere ? round : undefined;
}

function unchosenRaceOf(scope: Scope, actor: Actor, round: OpenRound): OpenRace | undefined {
  const match = matchToGuessIn(scope, actor);
  return match?.kind === 'race' && isUnchosen(round, match) ? match : undefined;
}

function matchToGuessIn(scope: Scope, { userId, channelId }: Actor): (OpenMatch & Typeable) | undefined {
  const match = openMatchIn(scope, channelId);
  return match && isTypeable(match) && kindOf(match).admits(match, userId) ? match : undefined;
}

/** Finds the game for a number that was typed or sent by command. The member's round may have timed out unnoticed. */
async function gameOfTypedOrCommand(scope: Scope, actor: Actor, source: InputSource): Promise<{ game: Game } | NoGame> {
  const { tx } = scope;
  const { userId, channelId } = actor;
  await timeOutRound(scope, userId);
  const game = defaultGame(scope, actor, source);
  if (!game) {
    const match = tx.live('match', channelId);
    const pointer = match?.kind === 'giveaway' ? pointToButton(match, scope.now) : undefined;
    return { answer: answerLateNumber(scope, actor) ?? pointer };
  }
  // Only the first number after a time-out gets the time-out reply, and this number goes to a match instead.
  if (timedOutOf(scope, userId)?.channelId === channelId) tx.delete('timeout', userId);
  return { game };
}

/** Finds the game that a button belongs to. Pressing a button of a paused daily resumes that daily. */
async function gameOfButton(scope: Scope, actor: Actor, gameId: string): Promise<{ game: Game } | NoGame> {
  const { userId, channelId } = actor;
  await timeOutRound(scope, userId);
  const paused = scope.tx.live('aside', userId);
  const resuming = paused?.id === gameId ? await resumeDaily(scope, actor, paused) : undefined;
  if (resuming && resuming.kind !== 'round-started') return { answer: resuming };

  const round = roundOf(scope, userId);
  if (round && (gameId === round.id || gameId === OWN_ROUND)) return { game: round };
  const match = openMatchIn(scope, channelId);
  if (match?.id === gameId && kindOf(match).admits(match, userId)) return { game: match };
  return { answer: await answerStaleButton(scope, actor, gameId) };
}
