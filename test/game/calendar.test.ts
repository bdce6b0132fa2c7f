import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beginningOf, dateOf, dayAt, latestEndOf, weekOf, withZone } from '../../src/game/calendar.ts';
import { dailyRules } from '../../src/game/daily.ts';
import { eloStake } from '../../src/game/duel.ts';
import { sizeOf } from '../../src/game/range.ts';

const dayOn = (time, timeZone, offsetMs = 0) => dayAt({ timeZone }, Date.parse(time) + offsetMs);

test.each([
  ['UTC', '2026-03-05T00:00Z'],
  ['Asia/Kathmandu', '2026-03-04T18:15Z'],
  ['Europe/Paris', '2026-03-28T23:00Z'],
  ['Europe/Paris', '2026-03-29T22:00Z'],
  ['Europe/Paris', '2026-10-25T23:00Z'],
  ['America/Santiago', '2026-09-06T04:00Z'],
])('in %s a day begins at %s', (zone, time) => {
  expect(dayOn(time, zone) - dayOn(time, zone, -1)).toBe(1);
});

test('a day of 25 hours is one day', () => {
  expect(dayOn('2026-10-25T22:59Z', 'Europe/Paris')).toBe(dayOn('2026-10-24T22:00Z', 'Europe/Paris'));
});

test('a week begins at midnight on Monday, local time', () => {
  const weeks = [-1, 0, 7 * 86_400_000 - 1].map((ms) => weekOf(dayOn('2026-03-08T15:00Z', 'Asia/Tokyo', ms)));
  expect(weeks.map((week) => week - weeks[0])).toEqual([0, 1, 1]);
});

test('each weekday has a new range that halving always wins', () => {
  const days = Array.from({ length: 1000 }, (_, index) => 20_000 + index)
    .filter((day) => ![0, 6].includes(dateOf(day).getUTCDay()))
    .map(dailyRules);
  for (const [index, { range, guessLimit }] of days.entries()) {
    expect(sizeOf(range)).toBe(2 ** guessLimit - 1);
    expect(range).not.toEqual(days[index - 1]?.range);
  }
  expect(new Set(days.map(({ range }) => sizeOf(range)))).toEqual(new Set([127, 255, 511]));
});

test('an upset moves more rating than an expected win', () => {
  expect([eloStake(1000, 1000), eloStake(1400, 1000), eloStake(1000, 1400)]).toEqual([16, 3, 29]);
});

test.each([
  ['UTC', '2026-03-04T00:00:00Z', '2026-03-05T00:00:00Z'],
  ['Asia/Kathmandu', '2026-03-04T18:14:59.999Z', '2026-03-04T18:15:00Z'],
  ['Europe/Paris', '2026-10-24T22:00:00Z', '2026-10-25T23:00:00Z'],
  ['America/Santiago', '2026-09-05T12:00:00Z', '2026-09-06T04:00:00Z'],
])('in %s the day of %s ends at %s', (zone, at, midnight) => {
  expect(beginningOf(dayOn(at, zone) + 1, { timeZone: zone })).toBe(Date.parse(midnight));
});

test('through any changes of zone the date never goes back or skips, and no day is cut short', () => {
  const zone = fc.constantFrom(
    'Pacific/Pago_Pago',
    'Pacific/Honolulu',
    'America/New_York',
    'UTC',
    'Pacific/Auckland',
    'Pacific/Kiritimati',
  );
  const changes = fc.array(fc.tuple(zone, fc.integer({ min: 0, max: 80 })), { maxLength: 6 });
  const property = fc.property(changes, (steps) => {
    let calendar = { timeZone: 'UTC' };
    let at = Date.parse('2026-03-06T12:00Z');
    let day = dayAt(calendar, at);
    for (const [timeZone, halfHours] of steps) {
      const endedAt = beginningOf(day + 1, calendar);
      calendar = withZone(calendar, timeZone, at);
      expect(beginningOf(day + 1, calendar)).toBeGreaterThanOrEqual(endedAt);
      for (const end = at + halfHours * 1_800_000; at < end; at += 1_800_000) {
        expect(dayAt(calendar, at)).toBe(day);
        expect(at).toBeLessThan(latestEndOf(day));
        if (at + 1_800_000 >= beginningOf(day + 1, calendar)) day++;
      }
    }
  });
  fc.assert(property, { numRuns: 60 });
});

test('a change of zone under a clock that was far ahead does not freeze the date', () => {
  const calendar = withZone({ timeZone: 'UTC' }, 'Asia/Tokyo', Date.parse('2027-03-04T12:00Z'));
  expect(dayAt(calendar, Date.parse('2026-03-04T12:00Z'))).toBe(dayOn('2026-03-04T12:00Z', 'Asia/Tokyo'));
});
