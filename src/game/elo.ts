export const FIRST_RATING = 1000;
export const RATED_DUELS_A_DAY = 3;
const K = 32;

/** The points that pass from the loser of a duel to its winner. */
export function eloStake(winnerRating: number, loserRating: number): number {
  const winnerOdds = 1 / (1 + 10 ** ((loserRating - winnerRating) / 400));
  return Math.round(K * (1 - winnerOdds));
}
