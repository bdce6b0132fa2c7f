import { expect, test } from 'vitest';
import { Backlog } from '../../src/discord/outbox/backlog.ts';
import { answer, group, notice } from '../support/outgoing.ts';

/** Two parts of this length fit in a message, with room for an overflow line. */
const LONG = 800;

const textsOf = (parts) => parts.map((part) => part.view().content.trim());
const numbers = (count) => Array.from({ length: count }, (_, index) => String(index));

function backlogOf(...parts) {
  const backlog = new Backlog();
  for (const part of parts) backlog.add(part);
  return backlog;
}

/** Empties the backlog as if every post succeeded, and returns the texts in each message. */
function drain(backlog) {
  const messages = [];
  while (backlog.size > 0) {
    const parts = backlog.next();
    if (messages.push(textsOf(parts)) > 100) throw new Error('The backlog never empties');
    backlog.finish(parts, 'posted');
  }
  return messages;
}

test('notices go before answers, and each kind keeps its order', () => {
  const backlog = backlogOf(answer('alice', 'a'), notice('first'), answer('bob', 'b'), notice('second'));
  expect(drain(backlog)).toEqual([['first', 'second', 'a', 'b']]);
});

test('no notice is dropped for room, however much is waiting', () => {
  const notices = numbers(600).map((text) => notice(text.padEnd(100)));
  const backlog = backlogOf(...notices, ...numbers(100).map((text) => answer('alice', `answer ${text}`)));
  expect(drain(backlog).flat().slice(0, 600)).toEqual(numbers(600));
  expect(notices.map(({ results }) => results)).toEqual(notices.map(() => ['posted']));
});

test('parts stay until they are finished, and a notice reports its result only once', () => {
  const news = notice('news');
  const backlog = backlogOf(news, answer('alice', 'a'));
  const parts = backlog.next();
  expect(backlog.next()).toEqual(parts);
  expect(news.results).toEqual([]);
  backlog.finish(parts, 'posted');
  backlog.finish(parts, 'unwanted');
  expect(news.results).toEqual(['posted']);
  expect(backlog.size).toBe(0);
});

test('unwanted parts are dropped, and only the answers among them are counted', () => {
  const outdated = { isWanted: () => false };
  const news = notice('old news', outdated);
  const backlog = backlogOf(news, answer('alice', 'old', outdated), answer('bob', 'new'));
  expect(backlog.dropUnwanted()).toBe(1);
  expect(news.results).toEqual(['unwanted']);
  expect(drain(backlog)).toEqual([['new']]);
});

test("a member's 41st waiting answer evicts their oldest, and nobody else's", () => {
  const backlog = backlogOf(answer('bob', 'b'));
  const evictions = numbers(41).map((text) => backlog.add(answer('alice', text)));
  expect(evictions).toEqual([...Array(40).fill(false), true]);
  expect(drain(backlog).flat()).toEqual(['b', ...numbers(41).slice(1)]);
});

test('answers that were posted do not count towards the flood limit', () => {
  const backlog = backlogOf(...numbers(40).map((text) => answer('alice', text)));
  drain(backlog);
  expect(backlog.add(answer('alice', 'next'))).toBe(false);
});

test("above 500 answers, a channel evicts superseded answers but keeps each member's newest", () => {
  const others = numbers(498).map((text) => answer(text, text));
  const backlog = backlogOf(...others, answer('alice', 'old'), answer('alice', 'new'));
  expect(backlog.size).toBe(500);
  expect(backlog.add(answer('bob', 'b'))).toBe(true);
  expect(backlog.add(answer('carol', 'c'))).toBe(false);
  expect(drain(backlog).flat()).toEqual([...numbers(498), 'new', 'b', 'c']);
});

test.each([
  [2, [['0', '1']]],
  [3, [['0', '1'], ['2']]],
  [7, [['0', '1', '5 more']]],
])('of %i long answers in a group, two or more that do not fit become an overflow line', (count, messages) => {
  const fields = { group: group('overflow') };
  expect(drain(backlogOf(...numbers(count).map((text) => answer(text, text.padStart(LONG), fields))))).toEqual(
    messages,
  );
});

test('a flood of grouped answers takes bounded room, and every one is shown or counted', () => {
  const fields = { group: group('overflow') };
  const backlog = backlogOf(...numbers(1000).map((text) => answer(text, text.padStart(LONG), fields)));
  expect(backlog.size).toBe(101);
  expect(drain(backlog)).toEqual([['0', '1', '998 more']]);
});

test('a group that always collapses does so from its second answer, and its line goes last', () => {
  const fields = { group: group('always') };
  const backlog = backlogOf(answer('alice', 'a', fields), answer('bob', 'b'));
  expect(textsOf(backlog.next())).toEqual(['a', 'b']);
  backlog.add(answer('carol', 'c', fields));
  expect(drain(backlog)).toEqual([['b', '2 more']]);
});

test('answers that join an overflow line while it is being posted are counted in the next one', () => {
  const fields = { group: group('always') };
  const backlog = backlogOf(...numbers(3).map((text) => answer(text, text, fields)));
  const inFlight = backlog.next();
  for (const name of ['alice', 'bob']) backlog.add(answer(name, name, fields));
  backlog.finish(inFlight, 'posted');
  expect([textsOf(inFlight), ...drain(backlog)]).toEqual([['3 more'], ['2 more']]);
});
