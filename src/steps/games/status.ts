import type { Game, OpenMatch } from '../../records/games.ts';
import type { Status } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { kindOf, summariesFor } from './kinds.ts';
import { roundOf } from './round.ts';
import { takesNumbersBefore } from './side-by-side.ts';
import { timedOutOf } from './time-outs.ts';

/** The status must fit in one message. */
const SHOWN_GAMES = 6;

/** Lists a member's round, this channel's match if they may play it, and their matches in any channel. */
export async function gamesOf(scope: Scope, { userId, channelId }: Actor): Promise<Game[]> {
  const round = roundOf(scope, userId);
  const here: OpenMatch[] = [];
  const elsewhere: Game[] = [];
  for (const [, match] of scope.tx.list('match')) {
    const kind = kindOf(match);
    const isHere = match.channelId === channelId;
    const isTheirs = (isHere && kind.admits(match, userId)) || (await kind.involves(scope, match, userId));
    if (isTheirs && !kind.hasRunOut(scope, match)) (isHere ? here : elsewhere).push(match);
  }
  const isListedFirst = (match: OpenMatch): boolean => match.kind === 'invitation' || takesNumbersBefore(match, round);
  return [
    ...here.filter(isListedFirst),
    ...(round ? [round] : []),
    ...here.filter((match) => !isListedFirst(match)),
    ...elsewhere,
  ];
}

export async function statusOf(scope: Scope, actor: Actor): Promise<Status> {
  const { tx } = scope;
  const { userId, channelId } = actor;
  return {
    games: await summariesFor(scope, userId, (await gamesOf(scope, actor)).slice(0, SHOWN_GAMES)),
    hasPausedDaily: tx.live('aside', userId) !== undefined,
    timedOut: timedOutOf(scope, userId)?.round,
    isRaceComing: tx.live('standing', channelId) !== undefined && !tx.live('match', channelId),
  };
}
