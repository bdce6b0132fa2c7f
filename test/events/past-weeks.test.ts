import { expect, test } from 'vitest';
import { inWeek } from '../../src/game/board.ts';
import { PRESET_MODES } from '../../src/game/rules.ts';
import { migrated } from '../../src/store/migrations/records.ts';
import { LANGUAGES } from '../../src/text/index.ts';
import { digestView } from '../../src/views/digest.ts';
import { DAY, startGameWithRoles } from '../support/game.ts';

/** The week began on Monday 2 March. Alice leads it with 100 points, and Dave is fourth with 25. */
async function setUp() {
  const table = await startGameWithRoles();
  const { game, admin } = table;
  const players = ['alice', 'bob', 'carol', 'dave'].map((name) => game.player(name));
  for (const [index, player] of players.entries()) await game.win(player, 'easy', index + 1);
  async function exported() {
    const csv = String((await admin.slash('/guess-admin export')).message.files[0].bytes);
    return [...csv.matchAll(/^easy,([\d-]{10},\d,\w+),<@\d+>,(\d+)/gm)].map(([, row, score]) => `${row},${score}`);
  }
  return { ...table, players, exported };
}

test('the top three of a week that is over are exported, and its champion is listed', async () => {
  const { game, admin, exported } = await setUp();
  expect((await admin.slash('/highscores easy past')).text).toContain('No week has had a champion yet');
  await game.skip(21 * DAY);
  expect(await exported()).toEqual(['2026-03-02,1,alice,100', '2026-03-02,2,bob,50', '2026-03-02,3,carol,33']);
  expect((await admin.slash('/highscores easy past')).text).toMatch(
    /Past champions\n2026-03-02 alice · 100 points in total\nEach/,
  );
  expect((await admin.slash('/highscores easy')).text).not.toContain('champion');
});

test('a week is ranked by who was blocked when it ended', async () => {
  const { game, admin, exported } = await setUp();
  await admin.slash('/guess-mod block @alice');
  await game.skip(7 * DAY);
  await admin.slash('/guess-mod unblock @alice');
  expect(await exported()).toEqual(['2026-03-02,1,bob,50', '2026-03-02,2,carol,33', '2026-03-02,3,dave,25']);
});

test('a champion who is blocked after the week has ended stays its champion', async () => {
  const { game, admin } = await setUp();
  await game.skip(7 * DAY);
  await admin.slash('/guess-mod block @alice');
  expect((await admin.slash('/highscores easy')).text).toContain("Last week's champion: alice");
});

test('removing or forgetting a member moves nobody up, and a reset empties the past weeks', async () => {
  const { game, admin, players, exported } = await setUp();
  await game.skip(7 * DAY);
  await admin.slash('/guess-admin remove @alice');
  await players[1].press(await players[1].slash('/guess forget'), 'Confirm');
  expect(await exported()).toEqual(['2026-03-02,3,carol,33']);
  await admin.press(await admin.slash('/guess-admin reset easy'), 'Confirm');
  expect(await exported()).toEqual([]);
});

test('More lists the champions before the latest five', async () => {
  const { game, admin } = await setUp();
  for (let week = 0; week < 6; week++) {
    await game.skip(7 * DAY);
    await game.win(admin, 'easy');
  }
  const list = await admin.slash('/highscores easy past');
  expect(list.text.match(/2026-\S+/g)).toEqual(['2026-04-06', '2026-03-30', '2026-03-23', '2026-03-16', '2026-03-09']);
  expect((await admin.press(list, 'More')).text).toMatch(/Past champions\n2026-03-02 alice · 100 points in total$/);
});

test("the caller's own place is shown in both lists", async () => {
  const { game, admin } = await setUp();
  await game.win(game.player('erin'), 'easy', 5);
  await game.win(admin, 'easy', 10);
  expect((await admin.slash('/highscores')).text).toMatch(/#6 You · 10 .*This week.*#6 You · 10 points in total/s);
});

test("Monday's digest pings the champion who gets the role, and that mode's board names the role", async () => {
  const { game, admin, players } = await setUp();
  await game.win(admin, 'hard');
  await admin.slash('/guess-admin digest #games true');
  await admin.slash('/guess-admin champion @Winner easy');
  expect((await admin.slash('/highscores easy')).text).toContain('Win the week in Easy to get @Winner.');
  expect((await admin.slash('/highscores hard')).text).not.toContain('@Winner');
  const [{ text, message }] = await game.skip(5 * DAY);
  expect(text).toMatch(/🥉 carol · 33 .*\nHard\n🥇 admin · 100 .*\n👑 @alice has earned @Winner!$/);
  expect(message.allowed_mentions.users).toEqual([players[0].user.id]);
  expect(message.flags).toBeUndefined();
});

test('a board keeps the latest 52 weeks that had a champion, and none that a wrong clock ended early', () => {
  const dayIn = (week) => week * 7;
  let board = { rows: [] };
  for (let week = 100; week <= 220; week += 2) {
    board = { ...inWeek(board, dayIn(week), () => false), rows: [{ userId: 'a', score: week }] };
  }
  expect(board.past.map(({ week }) => week)).toEqual(Array.from({ length: 52 }, (_, index) => 218 - 2 * index));
  expect(inWeek(board, dayIn(218), () => false).past[0].week).toBe(216);
});

test("an earlier release's champion is kept, on a board and in a digest that is still to be posted", () => {
  const { past } = migrated('board', 4, { rows: [], week: 9, championId: '1' });
  expect(past).toEqual([{ userId: '1', week: 8, place: 1, score: 0 }]);
  const old = { kind: 'digest', played: 0, champions: [{ mode: 'easy', userId: '1', name: 'alice' }] };
  const { news } = migrated('notice', 4, { news: old });
  expect(digestView(news, { text: LANGUAGES[0] }).content).toMatch(/\*\*Easy\*\*\n🥇 alice$/);
});

test.each([
  ['2026-03-09', true],
  ['2026-03-10', false],
])('a digest that waits for dailies during an upgrade on %s names the champions: %s', (date, owesChampions) => {
  const waiting = { day: Date.parse(date) / DAY, digestBy: 1, dueAt: 1 };
  expect(migrated('midnight', 5, waiting)).toEqual({ ...waiting, owesChampions });
});

test.each(LANGUAGES)('the fullest digest fits one message in $name', (text) => {
  const named = { userId: '1'.repeat(20), name: '_'.repeat(32) };
  const finishers = Array.from({ length: 20 }, (_, index) => ({ ...named, guesses: 1 + (index % 11) }));
  const lastWeek = PRESET_MODES.flatMap((mode) => [1, 2, 3].map((place) => ({ ...named, mode, place, score: 1000 })));
  const crowned = { userId: named.userId, roleId: named.userId };
  const { content } = digestView({ day: 1, played: 99_999, streak: 999, finishers, lastWeek, crowned }, { text });
  expect(content.length).toBeLessThanOrEqual(2000);
  expect(content.match(/(\\_){10,}…/g)).toHaveLength(38);
});
