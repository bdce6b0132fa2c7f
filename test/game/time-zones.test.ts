import { expect, test } from 'vitest';
import { asTimeZone, zonesMatching } from '../../src/game/time-zones.ts';

test.each([
  ['EST', 'America/New_York'],
  ['pdt', 'America/Los_Angeles'],
  ['Pacific', 'America/Los_Angeles'],
  ['Central', 'America/Chicago'],
  ['BST', 'Europe/London'],
  ['CET', 'Europe/Paris'],
  ['India', 'Asia/Kolkata'],
  ['UK', 'Europe/London'],
  ['USA', 'America/New_York'],
  ['São Paulo', 'America/Sao_Paulo'],
  ['sao paulo', 'America/Sao_Paulo'],
  ['Bogotá', 'America/Bogota'],
  ['Mumbai', 'Asia/Kolkata'],
  ['new y', 'America/New_York'],
  ['Kyiv', 'Europe/Kyiv'],
  ['', 'UTC'],
])('"%s" suggests %s first, which is accepted', (typed, zone) => {
  expect(zonesMatching(typed)[0]).toBe(zone);
  expect(asTimeZone(zone)).toBe(zone);
});
