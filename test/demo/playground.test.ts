import { readFileSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasChromium, startPlayground } from '../support/playground.ts';

async function start() {
  const playground = await startPlayground();
  onTestFinished(playground.close);
  return playground;
}

const HELP = expect.stringContaining('How to play');

describe.skipIf(!hasChromium)('in a browser', () => {
  test('each member opens on their own help, once in each channel, and again after starting afresh', async () => {
    const tab = await (await start()).open();
    const moves = [
      () => {},
      () => tab.after(tab.page.reload()),
      () => tab.as('dave'),
      () => tab.as('alice'),
      () => tab.in('lobby'),
      () => tab.reset(),
    ];
    for (const move of moves) {
      await move();
      expect(await tab.messages.allTextContents()).toEqual([HELP]);
      expect(await tab.messages.getByText('Only you can see this').count()).toBe(1);
    }
    await tab.dismiss();
    await tab.after(tab.page.reload());
    expect(await tab.messages.count()).toBe(0);
  });

  test.each([900, 390])('at %i px a round is played by starter, box and form, from this host alone', async (width) => {
    const tab = await (await start()).open({ width });
    const { page, messages } = tab;
    await tab.after(page.locator('#starters').getByText('/guess start hard').click());
    expect(await messages.locator('discord-command').getByText('/guess start hard').count()).toBe(1);
    await tab.press('Quit');
    await tab.send('/guess start custom max:1000000000');
    await tab.send('1');
    expect(await tab.lastText()).toContain('1 is too low');
    await tab.press('Guess');
    await tab.submit('2');
    expect(await page.textContent('#messages')).toContain('2 is too low');
    await tab.send('/highscores');
    await tab.pick('hell');
    expect(await tab.lastText()).toMatch(/High scores: Hell.*\(edited\)/s);
    expect(await page.locator('main').evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(width);
    expect(tab.faults).toEqual([]);
  });

  test('suggestions are taken by touch and by keyboard, and a mistake stays in the box', async () => {
    const tab = await (await start()).open({ width: 390 });
    const { page } = tab;
    await tab.after(page.fill('#box', '/duel'));
    await tab.after(page.getByRole('option', { name: '/guess duel' }).tap());
    await tab.after(page.getByRole('option', { name: '@bob' }).tap());
    expect(await page.inputValue('#box')).toMatch(/^\/guess duel \w+:@bob $/);
    await tab.after(page.fill('#box', '/timez'));
    await tab.after(page.keyboard.press('Tab'));
    await tab.after(page.keyboard.type('kolk'));
    for (const key of ['ArrowDown', 'Enter', 'Enter']) await tab.after(page.keyboard.press(key));
    expect(await tab.lastText()).toContain('Asia/Kolkata');
    await tab.send('/guess start');
    expect(await page.textContent('#error')).toContain('Go on with one of: easy');
    expect(await page.inputValue('#box')).toBe('/guess start');
  });

  test('a choice is typed by its name, as the manual writes it', async () => {
    const tab = await (await start()).open();
    await tab.send('/guess-admin language language:Español');
    expect(await tab.page.textContent('#error')).toBe('');
    expect(await tab.lastText()).toContain('Español');
  });

  test('a giveaway has three entrants, of whom dave has no rights', async () => {
    const tab = await (await start()).open();
    await tab.send('/guess-mod giveaway prize:A cake max:1000000');
    for (const member of ['bob', 'carol', 'dave']) {
      await tab.as(member);
      await tab.press('Guess');
      await tab.submit('1');
      expect(await tab.lastText()).toMatch(/2 guesses left/);
    }
    await tab.send('/guess-mod stop');
    expect(await tab.page.textContent('#error')).toBe('The commands are /guess, /highscores, /stats.');
    await tab.skip('1 hour');
    expect(await tab.lastText()).toMatch(/wins the giveaway.*Entrants: 3/s);
  });

  test("skipping to the next Monday shows the date and the week's champion", async () => {
    const tab = await (await start()).open({ timezoneId: 'UTC', locale: 'en-US' });
    await tab.send('/guess-admin digest channel:#games enabled:true');
    await tab.send('/guess start easy');
    while (!(await tab.lastText()).includes('is correct')) {
      const [, low, high] = /(\d+)–(\d+)/.exec(await tab.lastText());
      await tab.send(String((Number(low) + Number(high)) >> 1));
    }
    await tab.skip('Next Monday');
    expect(await tab.lastText()).toMatch(/Last week's champions.*alice/s);
    expect(await tab.page.textContent('#clock')).toMatch(/^Mon, \w{3} \d+/);
  });

  test('two tabs are two members, a reload keeps the member, and starting afresh clears both', async () => {
    const playground = await start();
    const [alice, bob] = [await playground.open(), await playground.open({ member: 'bob' })];
    await alice.in('lobby');
    await bob.in('lobby');
    await alice.send('/guess-admin export');
    expect(await alice.messages.last().getByText('Only you can see this').count()).toBe(1);
    const [download] = await Promise.all([alice.page.waitForEvent('download'), alice.page.click('.file')]);
    expect(readFileSync(await download.path(), 'utf8')).toContain(',');
    await alice.send('hello @bob');
    await expect.poll(() => bob.page.locator('discord-message[highlight]').allTextContents()).toEqual(['hello @bob']);
    await bob.after(bob.page.reload());
    expect(await bob.messages.allTextContents()).toEqual([HELP, 'hello @bob']);
    await alice.reset();
    await expect.poll(() => bob.messages.allTextContents()).toEqual([HELP]);
  });

  test('markdown is drawn, HTML stays text, and timestamps follow the skipped clock', async () => {
    const tab = await (await start()).open({ locale: 'en-GB' });
    const html = '<img src=x> <b>hi</b>';
    await tab.send(`${html} \\*a\\* [b](javascript:void)`);
    expect(await tab.lastText()).toBe(`${html} *a* b`);
    expect(await tab.messages.last().locator('.line :is(img, b, a)').count()).toBe(0);
    await tab.send(`> -# </guess start hard:1000000000000000009> <t:${Math.floor(Date.now() / 1000)}:R>`);
    await tab.skip('1 hour');
    expect(await tab.page.textContent('.quote.subtext')).toBe('/guess start hard 1 hour ago');
    await tab.press('/guess start hard');
    expect(await tab.page.inputValue('#box')).toBe('/guess start hard ');
    expect(tab.faults).toEqual([]);
  });
});
