import { createHash } from 'node:crypto';
import type { Range } from '../game/range.ts';
import type { Mode } from '../game/rules.ts';
import type { Open } from '../store/records.ts';
import { topOf } from './boards.ts';
import type { Opening, Proof } from './outcomes.ts';
import type { Actor, Scope } from './scope.ts';

/** What every new game starts with: its place, its deadline, and a secret drawn once. */
export function newGame({ deps, now }: Scope, actor: Actor, range: Range, lifeMs: number): Open & { secret: number } {
  return {
    id: actor.eventId,
    channelId: actor.channelId,
    secret: deps.dice.pick(range),
    salt: deps.dice.salt(),
    seen: [actor.eventId],
    dueAt: now + lifeMs,
  };
}

/** Shown at the start. With the salt, shown at the end, it proves that the secret never changed. */
const fingerprintOf = ({ secret, salt }: Proof): string =>
  createHash('sha256').update(`${secret}:${salt}`).digest('hex').slice(0, 16);

export async function openingOf(scope: Scope, mode: Mode, game: Proof): Promise<Opening> {
  return { fingerprint: fingerprintOf(game), top: await topOf(scope, mode) };
}
