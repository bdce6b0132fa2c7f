import { createHash } from 'node:crypto';
import { isFrozen } from '../../game/board.ts';
import { isPreset, type Mode } from '../../game/rules.ts';
import type { GameAddress, Open } from '../../records/games.ts';
import type { Proof } from '../../records/news.ts';
import { boardIdOf, boardOf, topOf } from '../boards.ts';
import type { Opening } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';

/** The address of a game that a member starts. */
export const addressFrom = ({ eventId, channelId }: Actor): GameAddress => ({ id: eventId, channelId });

/** The fields that every new game starts with, apart from its secret. */
export function openAt({ deps, now }: Scope, { id, channelId }: GameAddress, fullTimeMs: number): Open {
  return { id, channelId, salt: deps.dice.salt(), seen: [id], dueAt: now + fullTimeMs };
}

/** The text that is hashed for the fingerprint: every hidden value of the game, followed by its salt. */
export const proofTextOf = ({ secret, lieAt, otherSecret, salt }: Proof): string =>
  [secret, lieAt, otherSecret, salt].filter((part) => part !== undefined).join(':');

/** Players see this hash at the start and the salt at the end, so they can check that the secret never changed. */
export const fingerprintOf = (proof: Proof): string =>
  createHash('sha256').update(proofTextOf(proof)).digest('hex').slice(0, 16);

export async function openingOf(scope: Scope, mode: Mode, game: Proof): Promise<Opening> {
  const period = isPreset(mode) && isFrozen(await boardOf(scope, mode)) ? 'week' : 'all';
  return { fingerprint: fingerprintOf(game), period, top: await topOf(scope, boardIdOf(mode, period)) };
}
