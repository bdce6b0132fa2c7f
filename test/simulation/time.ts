export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

/** A Thursday, three days before New York's clocks go forward. */
export const FIRST_MOMENT = Date.parse('2026-03-05T12:00:00Z');
