import type { Actor, Scope } from '../scope.ts';
import { INVITATION } from './invitation.ts';
import { kindOf, summariesFor } from './kinds.ts';
import { currentSituation, ifUnseen, type MoveResult } from './numbers.ts';
import { gamesOf, statusOf, takesPartIn } from './status.ts';
import { meaningOfNumber } from './which-game.ts';

/** Gives a game up only if there is no doubt which is meant, because a wrong choice can cost a rating or a streak. */
export async function quitWithoutButton(scope: Scope, actor: Actor): Promise<MoveResult> {
  const { userId, channelId, isTyped } = actor;
  const situation = await currentSituation(scope, actor);
  const meaning = meaningOfNumber(situation);
  const games = await gamesOf(scope, actor);
  const own = games.filter((game) => game.kind !== 'giveaway' && kindOf(game).mayQuit(game, userId));
  const [only] = own.length === 1 ? own : [];

  if (only?.kind === 'invitation' && only.channelId === channelId) return INVITATION.quit(scope, actor, only);
  if (meaning.kind === 'guess' && meaning.game === only && !(isTyped && only.kind === 'duel'))
    return ifUnseen(scope, actor, meaning.game, (game) => kindOf(game).quit(scope, actor, game));

  // The typed word is chat, unless its author plays here, or could race here while they have a game to give up.
  let playsHere = Boolean(situation.idleDaily ?? (situation.race && own[0]));
  for (const game of games) playsHere ||= game.channelId === channelId && (await takesPartIn(scope, game, userId));
  if (isTyped && !playsHere) return 'no-game';

  const status = {
    ...(await statusOf(scope, actor)),
    cannotQuit: games.filter((game) => !own.includes(game)).map(({ kind }) => kind),
  };
  if (own.length > 0)
    return { kind: 'quit-unclear', status: { ...status, games: await summariesFor(scope, actor, own) } };
  return games.length > 0 || status.hasIdleDaily ? { kind: 'refused', why: 'nothing-to-quit', status } : 'no-game';
}
