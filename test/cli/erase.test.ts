import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { startGame } from '../support/game.ts';
import { startHost } from '../support/process.ts';
import { dump, STORES } from '../support/stores.ts';

describe.each(STORES)('on $kind', ({ newUrl, skip }) => {
  test.skipIf(skip)('erase removes a person from every server, with no token and no line in a log', async () => {
    const env = { DATABASE_URL: await newUrl() };
    const [game, host] = [await startGame({ env, at: new Date().toISOString() }), await startHost()];
    const [alice, bob] = [game.player('alice'), game.player('bob')];
    const [second, third] = [1, 2].map(() => game.discord.addChannel(game.discord.addGuild()));
    for (const player of [alice, alice.in(second), bob, bob.in(third)]) await game.win(player, 'easy');
    await alice.in(second).press(await alice.in(second).slash('/guess forget'), 'Confirm');
    const erase = (id) => host.run(['erase', id], { ...env, DISCORD_TOKEN: '' });
    expect(await erase(alice.user.id)).toMatchObject({ code: 78, output: expect.stringContaining('another') });

    await game.running.stop();
    expect(await erase(`<@${alice.user.id}>`)).toMatchObject({
      code: 0,
      output: expect.stringContaining('in 2 servers'),
    });
    const stored = JSON.stringify(await dump(env.DATABASE_URL));
    expect(stored).toContain(bob.user.id);
    expect(stored).not.toMatch(new RegExp(`${alice.user.id}|alice|spent|log`));
    expect((await erase(alice.user.id)).output).toContain('in 0 servers');
  });
});

test('erase takes only an id, and makes no store', async () => {
  const host = await startHost();
  for (const args of [[], ['alice'], ['12345']]) expect((await host.run(['erase', ...args])).code).toBe(2);
  expect((await host.run(['erase', '200000000000000001'])).output).toContain('does not exist');
  expect(readdirSync(host.folder)).toEqual([]);
});
