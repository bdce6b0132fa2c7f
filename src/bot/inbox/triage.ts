// Nearly every message is chat, so the bot first looks in memory at what its author is playing. Only a message that may
// change a game then opens a transaction, which asks `meaningOfNumber` again, because memory lacks unsaved moves.

import { peekRecords } from '../../actions/peek.ts';
import type { Typed, TypedResult } from '../../actions/typed-message.ts';
import { pointToButton } from '../../steps/games/giveaway.ts';
import { type Meaning, meaningOfNumber, type Situation, situationOf } from '../../steps/games/which-game.ts';
import type { ChannelAddress, Deps } from '../../steps/scope.ts';

/** The result of a typed message, if memory alone tells it. */
export type Triage = TypedResult | 'ask-the-store';

/** What memory says about the author of a message, in its channel. */
export interface Author {
  readonly situation: Situation;
  readonly meaning: Meaning;
  readonly isBlocked: boolean;
  /** They have a round here, or have just had one, or a command of theirs that is in progress may be starting one. */
  readonly isPlayingAlone: boolean;
  /** The channel has a game that their number or their "quit" could be meant for. */
  readonly hasGameHere: boolean;
}

export function authorOf(
  deps: Deps,
  { guildId, channelId }: ChannelAddress,
  userId: string,
  hasCommandInProgress: boolean,
): Author {
  const records = peekRecords(deps, guildId);
  const match = records.live('match', channelId);
  const situation = situationOf(records, { userId, channelId }, match, deps.now());
  const meaning = meaningOfNumber(situation);
  return {
    situation,
    meaning,
    isBlocked: records.live('block', userId) !== undefined,
    isPlayingAlone: Boolean(
      hasCommandInProgress || situation.round || records.live('offer', userId)?.channelId === channelId,
    ),
    hasGameHere: Boolean(meaning.kind !== 'no-game' || match || situation.idleDaily),
  };
}

export function triage({ meaning, isBlocked, isPlayingAlone, hasGameHere }: Author, typed: Typed, now: number): Triage {
  // Even their chat matters, because "yes" starts another round only as their first message after the last one.
  if (isPlayingAlone) return 'ask-the-store';
  if (typed.kind === 'quit') return hasGameHere ? 'ask-the-store' : 'no-game';
  if (typed.kind === 'chat' || meaning.kind === 'no-game') return 'no-game';
  if (meaning.kind !== 'not-entered') return 'ask-the-store';
  // A crowd that types numbers at a giveaway never reaches the store.
  return typed.kind === 'number' && !isBlocked ? pointToButton(meaning.giveaway, now) : 'no-game';
}
