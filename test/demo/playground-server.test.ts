import { once } from 'node:events';
import { request } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { KEPT_POSTS, Session } from '../../src/demo/session.ts';
import { startDiscord } from '../support/discord.ts';
import { startHost } from '../support/process.ts';

async function start() {
  const host = await startHost();
  const run = host.spawn(['playground']);
  await expect.poll(() => run.output).toMatch(/http:\/\/127\.0\.0\.1:\d+\//);
  return { host, url: new URL(/http:\S+/.exec(run.output)[0]), run };
}

test('it refuses other sites, strangers, and bodies that are malformed or too long', async () => {
  const { url, run } = await start();
  onTestFinished(() => run.kill('SIGTERM'));
  const status = async (headers, body = '{"kind":"skip","minutes":1}', member = 'bob') => {
    const sent = request(`${url}act?member=${member}&channel=games`, { method: 'POST', headers }).end(body);
    const [response] = await once(sent, 'response');
    return response.resume().statusCode;
  };
  expect(await status({ origin: url.origin })).toBe(200);
  expect(await status({ host: `other.example:${url.port}` })).toBe(403);
  expect(await status({ origin: 'http://other.example' })).toBe(403);
  expect(await status({}, undefined, 'erin')).toBe(400);
  expect(await status({}, '{')).toBe(400);
  expect(await status({}, ' '.repeat(20_000))).toBe(413);
  expect((await fetch(url)).headers.get('content-security-policy')).toContain("default-src 'self'");
});

test('a bad or a taken port is reported in one line', async () => {
  const { host, url, run } = await start();
  onTestFinished(() => run.kill('SIGTERM'));
  for (const args of [['--port'], ['--port', '65536'], ['8080']]) {
    expect(await host.run(['playground', ...args])).toMatchObject({
      code: 2,
      output: expect.stringMatching(/^Usage.*\n$/),
    });
  }
  const taken = await host.run(['playground', '--port', url.port]);
  expect(taken).toMatchObject({ code: 78, output: expect.stringMatching(/^Port \d+ cannot be used.*\n$/) });
  expect(host.calls).toEqual([]);
});

test('a session keeps only its newest messages', async () => {
  const session = new Session((await startDiscord()).discord);
  const bob = session.member('bob', 'games');
  for (let count = 0; count <= KEPT_POSTS; count++) session.send(bob, String(count));
  const posts = session.seenBy(bob);
  expect([posts.length, posts[0].message.content]).toEqual([KEPT_POSTS, '1']);
});
