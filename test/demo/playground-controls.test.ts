import { describe, expect, onTestFinished, test } from 'vitest';
import { hasChromium, startPlayground } from '../support/playground.ts';

async function open(options) {
  const playground = await startPlayground();
  onTestFinished(playground.close);
  return { ...(await playground.open(options)), openAnother: playground.open };
}

/** Goes backwards, as the newest message is nearest to the box. */
async function tabTo(tab, label) {
  for (let count = 0; count < 60 && (await tab.focused()) !== label; count++) await tab.keys('Shift+Tab');
  expect(await tab.focused()).toBe(label);
}

const isInView = (locator) =>
  locator.evaluate((element) => {
    const [inner, outer] = [element, element.closest('main')].map((one) => one.getBoundingClientRect());
    return inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  });

describe.skipIf(!hasChromium)('by keyboard', () => {
  test('a whole round is played, and the focus is always where the next move is', async () => {
    const tab = await open();
    expect(await tab.focused()).toBe('Message');
    await tabTo(tab, '/guess start hard');
    await tab.keys('Enter');
    expect(await tab.focused()).toBe('Message');
    await tab.keys(...'quit', 'Enter');
    await tab.page.keyboard.type('/guess start custom max:1000000000');
    await tab.keys('Enter');
    await tabTo(tab, 'Guess');
    await tab.keys('Enter', '1', 'Enter');
    expect([await tab.lastText(), await tab.focused()]).toEqual([expect.stringContaining('1 is too low'), 'Guess']);
    await tab.keys('Tab', 'Space');
    expect([await tab.lastText(), await tab.focused()]).toEqual([expect.stringContaining('gave up'), 'Play again']);
    await tab.keys('Enter');
    expect(await tab.focused()).toBe('Message');
    await tab.keys('2', 'Enter');
    expect(await tab.lastText()).toContain('2 is too low');
    expect(tab.faults).toEqual([]);
  });

  test('the menu of numbers keeps the focus from guess to guess', async () => {
    const tab = await open();
    // The dice are fair, so a round may be won before its menu has been redrawn.
    do {
      await tab.send('/guess start custom max:25');
      await tabTo(tab, 'Pick a number');
      await tab.keys('ArrowDown', 'Enter');
    } while ((await tab.lastText()).includes('is correct'));
    expect(await tab.lastText()).toContain('1 is too low');
    expect(await tab.focused()).toBe('Pick a number');
  });

  test('a card that another tab updates keeps the focus, and does not scroll the page', async () => {
    const tab = await open();
    await tab.send('/guess start custom max:1000000000');
    for (let count = 0; count < 3; count++) await tab.send('/guess help');
    const card = tab.messages.nth(1);
    await card.getByRole('button', { name: 'Guess', exact: true }).focus();
    await tab.messages.last().scrollIntoViewIfNeeded();
    const other = await tab.openAnother();
    await other.press('Quit');
    await expect.poll(tab.focused).toBe('Play again');
    expect(await isInView(card)).toBe(false);
  });

  test('what is typed on a button or a menu lands in the box, but a shortcut does not', async () => {
    const tab = await open();
    await tab.send('/guess start custom max:25');
    for (const label of ['Quit', 'Pick a number', 'Skip time', 'Member']) {
      await tab.page.fill('#box', '');
      await tabTo(tab, label);
      await tab.keys('Control+c', 'Meta+c');
      expect(await tab.focused()).toBe(label);
      await tab.keys('1');
      expect(await tab.page.inputValue('#box')).toBe('1');
    }
    expect(await tab.lastText()).not.toContain('(edited)');
  });

  test('a slow answer does not pull the focus back into the box', async () => {
    const tab = await open();
    const { page } = tab;
    const held = new Promise((resolve) => page.route('**/act?*', resolve));
    await page.fill('#box', 'hello');
    for (const key of ['Enter', 'Tab']) await page.keyboard.press(key);
    await tab.after((await held).continue());
    expect([await tab.lastText(), await tab.focused()]).toEqual(['hello', 'Send']);
  });

  test('a private message is dismissed', async () => {
    const tab = await open();
    await tabTo(tab, 'Dismiss message');
    await tab.keys('Enter');
    expect([await tab.messages.count(), await tab.focused()]).toEqual([0, 'Message']);
  });

  test.each([
    ['Pick a number', '3'],
    ['Skip time', '60'],
  ])('the menu "%s" is browsed freely, closed or open, and only Enter or Space picks', async (label, third) => {
    const tab = await open();
    const { page } = tab;
    await tab.send('/guess start custom max:25');
    const picked = [];
    await page.route('**/act?*', (route) => {
      const { value, minutes } = route.request().postDataJSON();
      picked.push(String(value ?? minutes));
      return route.fulfill({ json: {} });
    });
    const menu = page.getByLabel(label);
    const browse = async (...keys) => {
      await tabTo(tab, label);
      await tab.keys(...keys);
    };
    await browse('ArrowDown', 'ArrowRight', 'End', 'ArrowLeft', 'PageUp', 'PageDown', 'Home', 'ArrowUp');
    expect(await menu.inputValue()).toBe('1');
    for (const keys of [['Escape'], ['ArrowDown', 'Tab', 'Shift+Tab'], ['Space', 'ArrowDown', 'Escape']]) {
      await browse(...keys);
      expect([await menu.inputValue(), picked]).toEqual(['', []]);
    }
    await browse('ArrowDown', 'ArrowDown', 'ArrowDown', 'Enter');
    await browse('ArrowDown', 'Space');
    await browse('Enter', 'Home', 'ArrowDown', 'ArrowDown', 'Enter');
    await browse('ArrowDown');
    await menu.click();
    await tab.after(menu.getByRole('option').first().click());
    expect(picked).toEqual([third, '1', third, '1']);
  });

  test('starting afresh asks first, and neither Enter nor Escape agrees to it', async () => {
    const tab = await open();
    await tab.send('hello');
    await tabTo(tab, 'Start afresh');
    await tab.keys('Enter', 'Enter', 'Enter', 'Escape');
    expect(await tab.lastText()).toBe('hello');
    await tab.keys('Enter', 'Tab', 'Enter');
    expect(await tab.lastText()).toContain('How to play');
  });

  test('Tab finishes a begun word or takes a chosen suggestion, and otherwise leaves the box', async () => {
    const tab = await open();
    const cases = [
      ['/highs', ['Tab'], '/highscores '],
      ['/highscores ', ['ArrowUp', 'Tab'], '/highscores period:'],
      ['/highscores ', [], '/highscores '],
      ['/guess start custom max:', [], '/guess start custom max:'],
      ['/guess start custom max:50', [], '/guess start custom max:50'],
    ];
    for (const [typed, keys, left] of cases) {
      await tab.after(tab.page.fill('#box', typed));
      await tab.keys(...keys);
      expect(await tab.page.locator('#suggestions > *').count()).toBeGreaterThan(0);
      await tab.keys('Tab');
      expect([await tab.page.inputValue('#box'), await tab.focused()]).toEqual([left, 'Send']);
    }
  });

  test('Tab takes no suggestion that was made for an earlier line', async () => {
    const tab = await open();
    const { page } = tab;
    await tab.after(page.fill('#box', '/'));
    await page.route('**/act?*', () => {});
    await page.keyboard.type('highs');
    await page.keyboard.press('Tab');
    expect([await page.inputValue('#box'), await tab.focused()]).toEqual(['/highs', 'Send']);
  });
});

test.skipIf(!hasChromium).each([320, 390])('at %i px the page opens at the first line of help', async (width) => {
  const tab = await open({ width });
  expect(await isInView(tab.messages.getByText('How to play'))).toBe(true);
});

describe.skipIf(!hasChromium)('an older card', () => {
  test.each([900, 390])('at %i px stays in view when it is updated, until a new answer arrives', async (width) => {
    const tab = await open({ width });
    await tab.send('/guess start custom max:1000000000');
    const card = tab.messages.nth(1);
    for (let count = 0; count < 3; count++) await tab.send('/guess help');
    expect(await isInView(card)).toBe(false);
    // Only its buttons show, so the verdict would be above the edge.
    await card.locator('.row').evaluate((row) => row.scrollIntoView());
    await tab.press('Guess');
    await tab.submit('1');
    expect([await card.textContent(), await isInView(card)]).toEqual([expect.stringContaining('too low'), true]);
    await tab.press('Quit');
    expect(await isInView(card)).toBe(true);
    await tab.press('Play again');
    expect(await isInView(tab.messages.last())).toBe(true);
  });
});

describe.skipIf(!hasChromium)('by touch', () => {
  test('a whole round is played at 390 px, and the box never brings up the keyboard unasked', async () => {
    const tab = await open({ width: 390 });
    const { page, messages } = tab;
    const tap = async (locator) => {
      await tab.after(locator.tap());
      expect(await tab.focused()).not.toBe('Message');
    };
    const button = (name) => page.getByRole('button', { name, exact: true }).last();
    const menu = messages.getByLabel('Pick a number');
    await tap(button('Dismiss message'));
    await tap(button('/guess start hard'));
    // Halving twice leaves few enough numbers for a menu, unless it wins.
    let guess = 50;
    while ((await button('Guess').count()) > 0) {
      if ((await menu.count()) > 0) {
        await tap(menu);
        await tap(menu.getByRole('option').first());
      } else {
        await tap(button('Guess'));
        await page.keyboard.insertText(String(guess));
        await tap(button('Submit'));
        guess = (await tab.lastText()).includes('too low') ? 75 : 25;
      }
    }
    await tap(button('Play again'));
    expect([await messages.count(), await isInView(button('Guess')), tab.faults]).toEqual([2, true, []]);
  });

  test.each([390, 900])('every control is 44 px high at %i px', async (width) => {
    const tab = await open({ width, hasTouch: true });
    const { page } = tab;
    const expectTall = async (selector) => {
      const heights = await page
        .locator(`${selector}:visible`)
        .evaluateAll((all) => all.map((one) => one.offsetHeight));
      expect(heights.length, selector).toBeGreaterThan(0);
      expect(Math.min(...heights), selector).toBeGreaterThanOrEqual(44);
    };
    await tab.send('/guess-admin export');
    await tab.send('/guess start custom max:25');
    await tab.after(page.fill('#box', '@'));
    // A command that is named in a sentence is as high as its line.
    for (const selector of ['button:not(.mention)', 'select', 'input', '.file', '#suggestions > *']) {
      await expectTall(selector);
    }
    await page.tap('#skip');
    await expectTall('#skip option');
  });
});

describe.skipIf(!hasChromium)('the menu of numbers', () => {
  async function openWithMenu(options) {
    const tab = await open(options);
    await tab.send('/guess start custom max:25');
    return { tab, menu: tab.messages.getByLabel('Pick a number') };
  }

  test('a double tap on the option that lies over Quit does not give up', async () => {
    const { tab, menu } = await openWithMenu({ width: 390 });
    const { x, y, width, height } = await tab.page.getByRole('button', { name: 'Quit', exact: true }).boundingBox();
    await menu.tap();
    // The answer is held back, so that the card has not moved by the second tap.
    const held = [];
    await tab.page.route('**/act?*', (route) => held.push(route), { times: 1 });
    for (let count = 0; count < 2; count++) await tab.page.touchscreen.tap(x + width / 2, y + height / 2);
    await expect.poll(() => held).toHaveLength(1);
    await tab.after(held[0].continue());
    expect(await tab.lastText()).toMatch(/11 guesses left|is correct/);
  });

  test('holding Enter spends one guess', async () => {
    const { tab } = await openWithMenu();
    await tabTo(tab, 'Pick a number');
    await tab.keys('ArrowDown');
    for (let count = 0; count < 10; count++) await tab.after(tab.page.keyboard.down('Enter'));
    expect(await tab.lastText()).toMatch(/11 guesses left|1 is correct/);
  });

  test('typing closes it, and goes to the message box', async () => {
    const { tab, menu } = await openWithMenu();
    await menu.click();
    await tab.page.keyboard.type('12');
    expect([await tab.page.locator('select:open').count(), await tab.page.inputValue('#box')]).toEqual([0, '12']);
  });
});

test.skipIf(!hasChromium)('a range stays on one line at 320 px', async () => {
  const tab = await open({ width: 320 });
  for (const line of ['/guess start custom max:1000000000', '123456789', '0', '2.5']) await tab.send(line);
  const lineCounts = await tab.page
    .locator('.range')
    .evaluateAll((all) => all.map((one) => one.getClientRects().length));
  expect(lineCounts).toEqual([1, 1, 1, 1]);
});

describe.skipIf(!hasChromium)('at 320 px, the second tap of a double tap presses no Quit', () => {
  const button = ({ page }, name) => page.getByRole('button', { name, exact: true }).last();

  test.each([
    ['Play again', (tab) => tab.send('quit').then(() => button(tab, 'Play again'))],
    [
      'a suggestion',
      (tab) => tab.after(tab.page.fill('#box', '/guess start ha')).then(() => tab.page.locator('#suggestion-0')),
    ],
    ["a form's Cancel", (tab) => tab.press('Guess').then(() => tab.page.locator('#modal-cancel'))],
  ])('after %s', async (_, prepare) => {
    const tab = await open({ width: 320 });
    await tab.send('/guess start hard');
    const first = await prepare(tab);
    await first.tap({ trial: true });
    // The page's timers are stopped, so that the second tap is in time however slow this machine is.
    await tab.page.clock.install();
    await tab.page.clock.pauseAt(Date.now() + 1000);
    await tab.after(first.tap({ force: true }));
    const { x, y } = await button(tab, 'Quit').boundingBox();
    await tab.after(tab.page.touchscreen.tap(x + 5, y + 5));
    expect(await tab.lastText()).toContain('5 guesses left');
  });
});
