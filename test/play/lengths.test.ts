import { describe, expect, test } from 'vitest';
import { WEEKLY_MODES } from '../../src/game/rules.ts';
import { withCommandMentions } from '../../src/text/command-mentions.ts';
import { LANGUAGES } from '../../src/text/index.ts';
import { helpView } from '../../src/views/help.ts';
import { viewOf } from '../../src/views/outcome.ts';
import { contentOf, EMBED_LENGTH, MESSAGE_LENGTH } from '../../src/views/render.ts';
import { settingsView } from '../../src/views/settings.ts';

// Each list is as long as the bot allows, with the longest ids, and names in which every character needs an escape.
const ID = '9'.repeat(20);
const NAME = '*'.repeat(32);
const PRIZE = '*'.repeat(200);
const AT = Date.parse('2026-12-30');
const many = (count, make = (index) => String(BigInt(ID) - BigInt(index))) =>
  Array.from({ length: count }, (_, index) => make(index));

const champion = { roleId: ID, mode: 'oneshot' };
const settings = {
  allowedChannels: many(50),
  timeZone: 'America/Argentina/ComodRivadavia',
  standingRaces: many(10).map((channelId) => ({ channelId, max: 1_000_000 })),
  digestChannelId: ID,
  champion,
  owedRoles: many(200).map((userId, index) => ({
    userId,
    roleId: many(10)[index % 10],
    isGiven: true,
    obstacle: 'powerful',
  })),
};
const entrants = (count) => many(count).map((userId) => ({ userId, guess: 1_000_000, name: NAME }));
const row = (index) => ({ userId: ID, name: NAME, place: index + 1, score: 1e9, guesses: 5e8, max: 1e9 });
const giveaway = (channelId) => ({
  kind: 'giveaway',
  id: ID,
  channelId,
  hostId: '1',
  prize: PRIZE,
  range: { low: 1, high: 1e6 },
  left: 0,
  guesses: many(10, () => 1e6),
  phase: 'open',
  dueAt: AT,
  hasLostGuesses: true,
});

const OUTCOMES = [
  { kind: 'settings-saved', settings, dayEndsAt: AT, champion: 'unannounced' },
  { kind: 'wrong-channel', allowedChannels: many(50) },
  { kind: 'blocked-list', userIds: many(1000) },
  { kind: 'forget-asked', giveawayChannelIds: many(500), roleIds: many(250) },
  { kind: 'more-places', mode: 'custom', period: 'all', places: many(20, row) },
  { kind: 'match-status', status: { games: many(100).map(giveaway), hasIdleDaily: true } },
  {
    kind: 'log',
    entries: many(25, () => ({ kind: 'giveaway', at: AT, prize: PRIZE, winnerIds: many(10), runnersUp: many(3) })),
  },
  {
    kind: 'giveaway-won',
    winners: entrants(10),
    runnersUp: entrants(3),
    hostId: ID,
    prize: PRIZE,
    secret: 1e6,
    salt: 'f'.repeat(32),
    entrants: 1e6,
    isDrawnEarly: true,
  },
  {
    kind: 'digest',
    day: 20_000,
    played: 100_000,
    streak: 1000,
    finishers: many(20, (index) => ({ userId: ID, name: NAME, guesses: (index % 11) + 1 })),
    lastWeek: WEEKLY_MODES.flatMap((mode) =>
      many(3, (index) => ({
        mode,
        userId: ID,
        name: NAME,
        place: index + 1,
        score: 1000,
        ...(mode === 'daily' && { guesses: 77 }),
      })),
    ),
    crowned: { userId: ID, roleId: ID },
  },
];

describe.each(LANGUAGES)('in $name', (language) => {
  const commandIds = { has: () => true, get: () => ID };
  const audience = {
    text: withCommandMentions(language, commandIds),
    serverLanguage: language.name,
    userId: ID,
    channelId: ID,
    privacyUrl: `https://example.com/${'p'.repeat(280)}`,
    canType: () => false,
    playIn: () => many(50),
  };

  function expectToFit(view) {
    expect(contentOf({ ...view, card: undefined }).length).toBeLessThanOrEqual(MESSAGE_LENGTH);
    expect(view.card?.body.length ?? 0).toBeLessThanOrEqual(EMBED_LENGTH);
  }

  test.each(OUTCOMES)('the longest $kind fits a message', (outcome) => expectToFit(viewOf(outcome, audience)));

  test('the longest help fits a message', () =>
    expectToFit(helpView({ roundTimeoutMs: 31_535_999_000, champion, isModerator: true, isManager: true }, audience)));

  test('the longest settings fit a message', () => {
    const obstacles = ['ViewChannel', 'SendMessages', 'time-out'];
    const problems = {
      here: { missing: Object.keys(language.permissions), obstacles },
      hasIntent: false,
      eventChannels: new Map(many(11).map((id) => [id, obstacles])),
      championObstacle: 'powerful',
    };
    expectToFit(settingsView(settings, problems, audience));
  });
});
