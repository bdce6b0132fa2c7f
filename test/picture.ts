import { startPlayground } from './support/playground.ts';

const GUESSES = 3;
const WIDTH = 560;

/** The dice are fair, so a short win takes some tries. */
async function winsQuickly(tab) {
  await tab.reset();
  await tab.dismiss();
  await tab.send('/guess start hard');
  let [low, high] = [0, 100];
  for (let count = 1; count <= GUESSES; count++) {
    const guess = (low + high) >> 1;
    await tab.send(String(guess));
    const answer = await tab.lastText();
    if (answer.includes('is correct')) return count === GUESSES;
    if (answer.includes('too high')) high = guess - 1;
    else low = guess + 1;
  }
  return false;
}

/** Wins an easy round by halving. */
async function winEasy(tab) {
  await tab.send('/guess start easy');
  while (!(await tab.lastText()).includes('is correct')) {
    const [, low, high] = /(\d+)–(\d+)/.exec(await tab.page.locator('.range').last().textContent());
    await tab.send(String((Number(low) + Number(high)) >> 1));
  }
}

async function playWeek(tab, members) {
  for (const member of members) {
    await tab.as(member);
    await winEasy(tab);
  }
}

const playground = await startPlayground();
try {
  const tab = await playground.open({ width: WIDTH, locale: 'en-GB' });
  let tries = 0;
  while (!(await winsQuickly(tab))) if (++tries > 300) throw new Error('No round was won.');
  const style = await tab.page.addStyleTag({
    content: 'body { height: auto } nav, footer { display: none } header p { margin: 0 }',
  });
  await tab.page.locator('body').screenshot({ path: 'docs/round.png' });
  await style.evaluate((element) => element.remove());

  await tab.reset();
  await playWeek(tab, ['bob', 'carol', 'dave', 'bob']);
  await tab.skip('1 week');
  await playWeek(tab, ['carol', 'dave', 'alice']);
  await tab.send('/highscores');
  await tab.messages.last().screenshot({ path: 'docs/highscores.png' });
} finally {
  await playground.close();
}
