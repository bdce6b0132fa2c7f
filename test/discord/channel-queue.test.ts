import { DiscordAPIError, RESTJSONErrorCodes } from 'discord.js';
import { expect, test } from 'vitest';
import { ChannelQueue } from '../../src/discord/outbox/channel-queue.ts';
import { RateLimiter } from '../../src/discord/outbox/rate-limiter.ts';
import { answer, notice } from '../support/outgoing.ts';

const CHANNEL = { guildId: '1', channelId: '2' };
const START = Date.UTC(2030, 0, 1);

const posted = (remaining = 4, resetMs = 0) => ({ kind: 'accepted', remaining, resetMs, body: '' });
const limited = (waitMs, isGlobal = false) => ({ kind: 'limited', waitMs, isGlobal });
const serverError = () => ({ kind: 'unsure', error: new Error('Bad Gateway') });
const refused = (status, code = 0) => ({
  kind: 'refused',
  error: new DiscordAPIError({ code, message: 'Refused' }, code, status, 'POST', '/', {}),
});

/** Builds a queue whose posts get these results and then succeed. Its timers move the clock instead of waiting. */
function setUp(...results) {
  const clock = { ms: 0 };
  const [posts, failures, gone] = [[], [], []];
  const closing = new AbortController();
  const timers = {
    elapsedMs: () => clock.ms,
    async sleepUntil(ms) {
      clock.ms = Math.max(clock.ms, ms);
    },
  };
  const deps = {
    applicationId: '3',
    timers,
    now: () => START + clock.ms,
    global: new RateLimiter(50, 1000, timers),
    monitor: { warn() {}, count() {} },
    isPermitted: () => true,
    onFailure: (channel) => failures.push(channel),
    onChannelGone: (channel) => gone.push(channel),
    closing: closing.signal,
    async post(route, { body }) {
      if (posts.push({ route, body, content: body.content, at: clock.ms }) > 50) throw new Error('Too many posts');
      return results.shift() ?? posted();
    },
  };
  const queue = new ChannelQueue(CHANNEL, deps);
  /** Adds the parts and makes one attempt. */
  async function attempt(...parts) {
    for (const part of parts) queue.backlog.add(part);
    await queue.attemptNext();
  }
  /** Adds the parts and keeps trying for as long as the outbox would. */
  async function drain(...parts) {
    await attempt(...parts);
    while (queue.canDeliver) await attempt();
  }
  return { queue, deps, clock, closing, posts, failures, gone, attempt, drain };
}

const contentsOf = (posts) => posts.map(({ content }) => content);
const timesOf = (posts) => posts.map(({ at }) => at);

test('after a 429 the queue waits, then rebuilds the message from what is wanted by then', async () => {
  const { queue, clock, posts, failures, attempt } = setUp(limited(3000));
  await attempt(answer('alice', 'a'), answer('bob', 'b', { isWanted: () => clock.ms < 3000 }));
  const retry = attempt();
  queue.backlog.add(notice('news'));
  await retry;
  expect(contentsOf(posts)).toEqual(['<@alice> a\n<@bob> b', 'news\n<@alice> a']);
  expect(timesOf(posts)).toEqual([0, 3000]);
  expect(failures).toEqual([]);
});

test('a global 429 pauses the shared rate limiter, and a long one counts as a failure', async () => {
  const { deps, failures, attempt } = setUp(limited(30_000, true));
  await attempt(notice('news'));
  expect(deps.global.readyAt).toBe(30_000);
  expect(failures).toEqual([CHANNEL]);
});

test('after a server error the same message is sent with the same nonce, and newer parts follow it', async () => {
  const { posts, attempt, drain } = setUp(serverError(), limited(1000));
  await attempt(answer('alice', 'a'));
  await drain(notice('news'));
  const [first, second, third, last] = posts.map(({ body }) => body);
  expect(first).toMatchObject({ content: '<@alice> a', nonce: expect.any(String), enforce_nonce: true });
  expect([second, third]).toEqual([first, first]);
  expect(last.content).toBe('news');
  expect(last.nonce).not.toBe(first.nonce);
});

test('retries back off to five seconds, and the outage lasts until a post succeeds', async () => {
  const { queue, clock, posts, attempt, drain } = setUp(...Array.from({ length: 8 }, serverError));
  await attempt(notice('news'));
  expect(queue.isFailing).toBe(true);
  await drain();
  const gaps = posts.slice(1).map(({ at }, index) => at - posts[index].at);
  expect(gaps).toEqual([100, 200, 400, 800, 1600, 3200, 5000, 5000]);
  expect(queue.isFailing).toBe(false);
  expect(queue.failedAt).toBe(START + clock.ms);
});

test('a message is not retried once none of its parts is wanted', async () => {
  const { clock, posts, attempt, drain } = setUp(serverError());
  await attempt(answer('alice', 'a', { isWanted: () => clock.ms === 0 }));
  await drain(notice('news'));
  expect(contentsOf(posts)).toEqual(['<@alice> a', 'news']);
});

test('a 403 mutes the channel for a minute, and its notice is posted afterwards', async () => {
  const { queue, clock, posts, failures, drain } = setUp(refused(403));
  const news = notice('news');
  await drain(news);
  expect(failures).toEqual([CHANNEL]);
  clock.ms = 59_999;
  await drain();
  expect(queue.failedAt).toBe(START + 59_999);
  clock.ms = 60_000;
  await drain();
  expect(timesOf(posts)).toEqual([0, 60_000]);
  expect(news.results).toEqual(['posted']);
});

test('setting the clock back does not lengthen a mute', async () => {
  const { queue, clock, attempt } = setUp(refused(403));
  await attempt(notice('news'));
  expect(queue.isBackingOff).toBe(true);
  clock.ms -= 3_600_000;
  expect(queue.isBackingOff).toBe(false);
});

test('a deleted channel is reported as gone, and not as a failure', async () => {
  const { posts, failures, gone, drain } = setUp(refused(404, RESTJSONErrorCodes.UnknownChannel));
  await drain(notice('news'));
  expect({ posts: posts.length, failures, gone }).toEqual({ posts: 1, failures: [], gone: [CHANNEL] });
});

test('a rejected merged message loses its answers, and its notices are retried one at a time', async () => {
  const { posts, drain } = setUp(refused(400), posted(), refused(400));
  const notices = ['good', 'bad', 'fine'].map((content) => notice(content));
  await drain(...notices, answer('alice', 'a'));
  expect(contentsOf(posts)).toEqual(['good\nbad\nfine\n<@alice> a', 'good', 'bad', 'fine']);
  expect(notices.map(({ results }) => results)).toEqual([['posted'], ['rejected'], ['posted']]);
});

test.each([
  ['one member is answered at once until the limit is used up', ['alice'], [0, 0, 3000]],
  ['posts for several members are spread over the limit', ['alice', 'bob'], [0, 1500, 4500]],
])('%s', async (_, members, times) => {
  const { posts, attempt } = setUp(posted(1, 3000), posted(0, 3000));
  for (const content of ['a', 'b', 'c']) await attempt(...members.map((member) => answer(member, content)));
  expect(timesOf(posts)).toEqual(times);
});

test('a follow-up is used only to avoid the global rate limit, and never to retry a message', async () => {
  const { queue, deps, posts, attempt } = setUp(serverError());
  queue.followUps.offer('token');
  await attempt(notice('first'));
  deps.global.pause(1000);
  await attempt();
  deps.global.pause(1000);
  await attempt(notice('second'));
  expect(posts).toMatchObject([
    { route: '/channels/2/messages', content: 'first', at: 0 },
    { route: '/channels/2/messages', content: 'first', at: 1000 },
    { route: '/webhooks/3/token', content: 'second', at: 1000 },
  ]);
});

test('nothing is posted if the bot stops while the queue waits for its turn', async () => {
  const { closing, posts, attempt } = setUp();
  const waiting = attempt(notice('news'));
  closing.abort();
  await waiting;
  expect(posts).toEqual([]);
});
