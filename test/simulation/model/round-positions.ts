// How an open round stands, and the sentences that say so.

import { bold, holds, verdictOn } from './answers.ts';

/** The numbers that a liar's hints leave: those that fit them all, and those that fit all but one of the first six. */
export function candidatesOf({ rules: { start }, misses }) {
  const numbers = Array.from({ length: start.high + 1 }, (_, number) => number);
  const unguessed = numbers.filter((number) => !misses.some(({ guess }) => guess === number));
  const against = (number) => misses.filter(({ guess, verdict }) => verdictOn(guess, number) !== verdict);
  return {
    trusted: misses.length < 6 ? unguessed.filter((number) => against(number).length === 0) : [],
    suspects: unguessed.filter((number) => against(number).length === 1 && misses.indexOf(against(number)[0]) < 6),
  };
}

function runsOf(numbers, t) {
  const runs = [];
  for (const number of numbers) {
    if (runs.at(-1)?.high === number - 1) runs.at(-1).high = number;
    else runs.push({ low: number, high: number });
  }
  return runs.map((run) => bold(run, t)).join(', ');
}

export function candidateWords({ trusted, suspects }, t) {
  if (trusted.length === 0) return t.liar.told(runsOf(suspects, t));
  return [t.liar.trusted(runsOf(trusted, t)), suspects.length > 0 && t.liar.suspects(runsOf(suspects, t))];
}

export const numbersLeft = ({ candidates }) => [...candidates.trusted, ...candidates.suspects].sort((a, b) => a - b);
export const isPossible = (round, value) =>
  round.candidates ? numbersLeft(round).includes(value) : holds(round.range, value);
export const guessesLeft = ({ rules, misses }) => rules.limit - misses.length;

/** The sentences that say how a round stands now. */
export function positionOf(round) {
  const { range, candidates } = round;
  const left = guessesLeft(round);
  return (t) => [candidates ? candidateWords(candidates, t) : bold(range, t), t.round.left(left)];
}

export const roundButtons = ({ id }) => [`guess:${id}`, `quit:${id}`];

export function menuOf(round) {
  const { low, high } = round.range;
  const numbers = round.candidates
    ? numbersLeft(round)
    : Array.from({ length: Math.min(26, high - low + 1) }, (_, step) => low + step);
  return numbers.length <= 25 ? numbers.map(String) : [];
}
