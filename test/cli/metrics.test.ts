import { expect, test } from 'vitest';
import { startGame } from '../support/game.ts';
import { freePort } from '../support/redis.ts';

test('actions that end on a Confirm button or a menu are counted', async () => {
  const port = await freePort();
  const game = await startGame({ env: { HTTP_PORT: String(port) } });
  const admin = game.player('admin', { isManager: true });
  await admin.press(await admin.slash('/guess-admin reset'), 'Confirm');
  await admin.press(await admin.slash('/guess forget'), 'Confirm');
  await game.player('bob').pick(await admin.slash('/highscores'), 'hard');
  const metrics = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  expect(metrics).toContain('guessbot_outcomes_total{kind="boards-reset"} 1');
  expect(metrics).toContain('guessbot_outcomes_total{kind="forgotten"} 1');
  expect(metrics).toContain('guessbot_outcomes_total{kind="standings"} 2');
});
