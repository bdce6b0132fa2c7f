import { randomBytes, randomInt } from 'node:crypto';
import type { Dice } from '../steps/scope.ts';

export const FAIR_DICE: Dice = {
  pick: ({ low, high }) => randomInt(low, high + 1),
  salt: () => randomBytes(16).toString('hex'),
};
