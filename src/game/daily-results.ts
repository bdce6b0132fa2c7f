const KEPT_FINISHERS = 20;
/** The digest needs yesterday, and the day before for the streak. Today's results may arrive before it is made. */
const KEPT_DAYS = 3;

export interface Finisher {
  readonly userId: string;
  readonly guesses: number;
}

/** How a whole server did at one day's daily. */
export interface DayResult {
  readonly day: number;
  readonly played: number;
  /** The winners with the fewest guesses. In a tie, the earlier one comes first. */
  readonly finishers: readonly Finisher[];
  /** The days in a row, up to this one, on which somebody won. */
  readonly streak: number;
}

export const resultOn = (days: readonly DayResult[], day: number): DayResult =>
  days.find((result) => result.day === day) ?? { day, played: 0, finishers: [], streak: 0 };

/**
 * Counts one finished daily, with a finisher if it was won. A win after midnight also updates the next day's streak.
 */
export function withDaily(days: readonly DayResult[], day: number, finisher?: Finisher): DayResult[] {
  const before = resultOn(days, day);
  const finishers = finisher
    ? [...before.finishers.filter(({ userId }) => userId !== finisher.userId), finisher]
    : before.finishers;
  const result = {
    day,
    played: before.played + 1,
    finishers: finishers.toSorted((a, b) => a.guesses - b.guesses).slice(0, KEPT_FINISHERS),
    streak: before.streak || (finisher ? resultOn(days, day - 1).streak + 1 : 0),
  };
  const others = days.filter((other) => other.day !== day);
  const later = others
    .filter((other) => other.day === day + 1)
    .map((next) => ({ ...next, streak: next.streak && result.streak + 1 }));
  return [...others.filter((other) => other.day !== day + 1), result, ...later].slice(-KEPT_DAYS);
}
