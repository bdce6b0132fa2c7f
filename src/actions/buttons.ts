// Moves made with the buttons, form or menu of a game's card.

import type { ParsedNumber } from '../game/parse.ts';
import type { Game, OpenGiveaway } from '../records/games.ts';
import { guessInGiveaway, refusalToEnter } from '../steps/games/giveaway.ts';
import { kindOf, openMatchIn, summaryFor } from '../steps/games/kinds.ts';
import { guessIn } from '../steps/games/numbers.ts';
import { pauseOwnRound } from '../steps/games/pauses.ts';
import { alreadyOpen, endRound, reopenIdleDaily, roundOf } from '../steps/games/round.ts';
import { noGame, statusOf } from '../steps/games/status.ts';
import { timeOutRound } from '../steps/games/time-outs.ts';
import { refusalIfMuted } from '../steps/guild.ts';
import { memberOf } from '../steps/members.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Awaitable, Deps, Scope } from '../steps/scope.ts';
import { runMove } from './run.ts';

/** A button carries this instead of a game id to mean whichever solo round the member has open. */
export const OWN_ROUND = 'own';

/** Handles a guess from a game's form or menu. */
export function guessByButton(deps: Deps, actor: Actor, gameId: string, parsed: ParsedNumber): Promise<Outcome> {
  return runButtonMove(deps, actor, gameId, (scope, game) => {
    if (game.kind === 'giveaway') return guessInGiveaway(scope, actor, game, parsed);
    return game.kind === 'invitation' ? noGame(scope, actor) : guessIn(scope, actor, game, parsed);
  });
}

export function openGuessForm(deps: Deps, actor: Actor, gameId: string): Promise<Outcome> {
  return runButtonMove(deps, actor, gameId, async (scope, open) => {
    const game = await summaryFor(scope, actor, open);
    if (game.kind === 'invitation') return noGame(scope, actor);
    if (game.kind !== 'round') pauseOwnRound(scope, actor);
    const refusal = game.kind === 'giveaway' ? refusalToEnter(game) : game.kind === 'race' && refusalIfMuted(actor);
    return refusal || { kind: 'guess-form', game, eventId: actor.eventId };
  });
}

export function quitByButton(deps: Deps, actor: Actor, gameId: string): Promise<Outcome> {
  return runButtonMove(deps, actor, gameId, (scope, game) =>
    game.kind === 'giveaway' ? refused('nothing-to-quit') : kindOf(game).quit(scope, actor, game),
  );
}

/** Quits a daily after its player has confirmed that they want to. */
export function giveUpDaily(deps: Deps, actor: Actor, dailyId: string): Promise<Outcome> {
  return runButtonMove(deps, actor, dailyId, (scope, game) =>
    game.kind === 'round' ? endRound(scope, actor, game, 'quit') : refused('game-over'),
  );
}

type Use = (scope: Scope, game: Game | OpenGiveaway) => Awaitable<Outcome>;

const runButtonMove = (deps: Deps, actor: Actor, gameId: string, use: Use): Promise<Outcome> =>
  runMove(deps, actor, (scope) => withGameOfButton(scope, actor, gameId, use));

/** Runs `use` on the game that a button belongs to. If the member cannot play that game, it says why instead. */
async function withGameOfButton(scope: Scope, actor: Actor, gameId: string, use: Use): Promise<Outcome> {
  const { tx } = scope;
  const { userId, channelId } = actor;
  await timeOutRound(scope, userId);
  const [round, idleDaily] = [roundOf(scope, userId), tx.live('idleDaily', userId)];
  if (round && (gameId === round.id || gameId === OWN_ROUND)) return use(scope, round);
  if (idleDaily?.id === gameId)
    return round ? alreadyOpen(round) : use(scope, reopenIdleDaily(scope, actor, idleDaily));

  const [match, giveaway] = [openMatchIn(scope, channelId), tx.live('giveaway', channelId)];
  if (match?.id === gameId && kindOf(match).admits(match, userId)) return use(scope, match);
  if (giveaway?.id === gameId) return giveaway.hostId === userId ? refused('own-giveaway') : use(scope, giveaway);

  const { lastRound } = await memberOf(scope, userId);
  const isOfLastRound = gameId === OWN_ROUND ? !idleDaily : gameId === lastRound?.id;
  if (lastRound?.ending === 'timed-out' && isOfLastRound) return { kind: 'round-timed-out', round: lastRound };
  if (gameId === OWN_ROUND) return noGame(scope, actor);
  const isOpen =
    match?.id === gameId || [...tx.list('round'), ...tx.list('idleDaily')].some(([, { id }]) => id === gameId);
  return { kind: 'refused', why: isOpen ? 'not-your-round' : 'game-over', status: await statusOf(scope, actor) };
}
