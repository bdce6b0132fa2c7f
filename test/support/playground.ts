import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

const CHROMIUM = (process.env.PATH ?? '')
  .split(delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser'].map((name) => join(folder, name)))
  .find(existsSync);

export const hasChromium = CHROMIUM !== undefined;
if (!hasChromium) {
  if (process.env.CI) throw new Error('chromium is missing, and CI must not skip its tests.');
  console.warn('chromium is not installed, so the browser tests are skipped.');
}

/** The built playground, as a process of its own. Scripts use it too, so it needs nothing of Vitest's. */
export async function startPlayground() {
  const child = spawn(process.execPath, ['index.js', 'playground'], { stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(child, 'exit');
  const [output] = await Promise.race([once(child.stdout, 'data'), exited]);
  const url = /http:\S+/.exec(String(output))?.[0];
  if (!url) throw new Error('The playground did not start.');
  let browser;
  return {
    url,
    /** Opens a tab. Below 480 px it is a touch screen. */
    async open({ width = 900, height = 800, member = 'alice', channel = 'games', ...options } = {}) {
      browser ??= await chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
      const page = await browser.newPage({ viewport: { width, height }, hasTouch: width < 480, ...options });
      const tab = tabOn(page, url);
      await tab.after(page.goto(`${url}?member=${member}&channel=${channel}`));
      return tab;
    },
    async close() {
      await browser?.close();
      child.kill();
      await exited;
    },
  };
}

/** Each move resolves once the bot's answer has been drawn. */
function tabOn(page, url) {
  /** Script errors, breaches of the page's policy, and requests for another host. */
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (line) => line.type() === 'error' && faults.push(line.text()));
  page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()));
  const messages = page.locator('discord-message');
  const after = async (move) => {
    await move;
    await page.waitForSelector('body[aria-busy=false]');
  };
  const enter = async (selector, text) => {
    await page.fill(selector, text);
    await after(page.press(selector, 'Enter'));
  };
  return {
    page,
    faults,
    messages,
    after,
    send: (line) => enter('#box', line),
    submit: (value) => enter('#modal-field', value),
    press: (name) => after(messages.getByRole('button', { name, exact: true }).last().click()),
    pick: (option) => after(messages.locator('select').last().selectOption(option)),
    as: (member) => after(page.selectOption('#member', member)),
    in: (channel) => after(page.selectOption('#channel', channel)),
    skip: (span) => after(page.selectOption('#skip', { label: span })),
    async reset() {
      await page.click('#reset');
      await after(page.click('#erase'));
    },
    dismiss: () => after(messages.getByRole('button', { name: 'Dismiss message' }).last().click()),
    async keys(...keys) {
      for (const key of keys) await after(page.keyboard.press(key));
    },
    /** The label of the control that has the focus. */
    focused: () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent),
    lastText: () => messages.last().textContent(),
  };
}
