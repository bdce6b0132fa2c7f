import { createHash } from 'node:crypto';
import { isFrozen } from '../../game/board.ts';
import type { Mode } from '../../game/rules.ts';
import { isPreset } from '../../game/rules.ts';
import type { GameAddress, Open } from '../../records/games.ts';
import type { Proof } from '../../records/news.ts';
import { boardIdOf, boardOf, topOf } from '../boards.ts';
import type { Opening } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';

/** The address of a game that a member starts. */
export const addressFrom = ({ eventId, channelId }: Actor): GameAddress => ({ id: eventId, channelId });

/** What every new game starts with, besides its secret. */
export function openAt({ deps, now }: Scope, { id, channelId }: GameAddress, fullTimeMs: number): Open {
  return { id, channelId, salt: deps.dice.salt(), seen: [id], dueAt: now + fullTimeMs };
}

/** All that a game hides, then its salt. */
export const proofTextOf = ({ secret, lieAt, otherSecret, salt }: Proof): string =>
  [secret, lieAt, otherSecret, salt].filter((part) => part !== undefined).join(':');

/** Shown at the start. With the salt, shown at the end, it proves that the secret never changed. */
export const fingerprintOf = (proof: Proof): string =>
  createHash('sha256').update(proofTextOf(proof)).digest('hex').slice(0, 16);

export async function openingOf(scope: Scope, mode: Mode, game: Proof): Promise<Opening> {
  const period = isPreset(mode) && isFrozen(await boardOf(scope, mode)) ? 'week' : 'all';
  return { fingerprint: fingerprintOf(game), period, top: await topOf(scope, boardIdOf(mode, period)) };
}
