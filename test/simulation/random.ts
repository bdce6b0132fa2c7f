import { createHash } from 'node:crypto';

/** A stream of draws that depends on its seed alone. */
export function randomFrom(seed) {
  let draws = 0;
  const bytes = () => createHash('sha256').update(`${seed}:${draws++}`).digest();
  const between = (low, high) => low + (bytes().readUIntBE(0, 6) % (high - low + 1));
  return {
    between,
    oneOf: (choices) => choices[between(0, Math.max(0, choices.length - 1))],
    chance: (percent) => between(1, 100) <= percent,
    salt: () => bytes().toString('hex', 0, 16),
  };
}
