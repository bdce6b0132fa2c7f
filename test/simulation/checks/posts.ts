// Every part of a channel message must be one that the model expects there, and each expected part comes once.

import { LANGUAGES } from '../../../src/text/index.ts';
import { partsOf, patternOf } from '../reading.ts';
import { must, mustEqual } from './breach.ts';
import { agreesWith, checkButtons, differenceIn, wordsOf } from './wording.ts';

const RESTATED_MATCH = new RegExp(`^(?:${patternOf((t) => [`-# ${t.modes.race} · `, `-# ${t.modes.duel} · `])})`);

export const isRestatedMatch = (part) => RESTATED_MATCH.test(part);

/**
 * Matches a message with what its channel is waiting for, at the moment when the bot sends it. In a step in which
 * several things happen at once, a message may leave just before its game ends, so `isBusy` allows for that.
 */
export function checkPost(channel, { nonce, message }, isBusy) {
  // After a server error the bot sends the same message again, and Discord posts it at most once.
  if (channel.sent.has(nonce)) return;
  const items = [];
  for (const part of partsOf(message.text)) {
    if (isRestatedMatch(part)) {
      const positions = isBusy ? channel.positionsInStep : channel.positionsInStep.slice(-1);
      must(
        positions.some((position) => position && agreesWith(part, position)),
        'a stale range was posted',
        part,
      );
      continue;
    }
    const candidates = channel.waiting.filter(
      (item) => !items.includes(item) && !item.isPosted && (isBusy || !item.isWithdrawn) && isAddressed(part, item),
    );
    const fitting = candidates.filter((item) => agreesWith(part, item));
    const item = fitting.find(({ isOptional, isWithdrawn }) => !isOptional && !isWithdrawn) ?? fitting[0];
    must(item, 'a post is wrong, stale or repeated', item ? '' : explain(part, candidates));
    item.check?.({ ...message, text: part });
    items.push(item);
  }
  channel.sent.set(nonce, items);
  checkButtons(message, items);
  mustEqual(message.pings, [...new Set(items.flatMap(({ pings }) => pings ?? []))], 'a post pings the wrong members');
  const firstAnswer = items.findIndex(({ isNotice }) => !isNotice);
  must(firstAnswer < 0 || !items.slice(firstAnswer).some(({ isNotice }) => isNotice), 'a result waited behind a miss');
}

const isAddressed = (part, { to }) => !to || part.startsWith(`@${to} `);

function explain(part, candidates) {
  const reasons = candidates.map((item) => `\n  One was expected, but ${differenceIn(part, item, LANGUAGES[0])}`);
  return `\n${part}${reasons.join('')}`;
}

/** Once the bot has had a tick and could post, nothing may still be waiting. */
export function checkNothingWaits(channel) {
  const missing = channel.waiting.find(
    ({ isOptional, isWithdrawn, isPosted }) => !isOptional && !isWithdrawn && !isPosted,
  );
  if (!missing) return;
  const what = missing.isNotice ? 'a notice was not posted' : 'an answer was not posted';
  must(false, what, `${channel.name}: ${wordsOf(missing, LANGUAGES[0]).join(' | ')}`);
}
