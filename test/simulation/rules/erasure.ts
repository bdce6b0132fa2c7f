// What is erased is gone, and what is left does not grow.

import { must } from './breach.ts';

/** A block, the log, a giveaway, and what Discord is still owed. */
const MAY_KEEP_AN_ID = ['block', 'log', 'entry', 'notice', 'grant'];

/** There is at most one of each for a server, a member, a channel, a board or a member's role. */
const LASTING = ['guild', 'member', 'board', 'dailies', 'block', 'standing', 'match', 'midnight', 'log'];

export function theErasedAreGone({ forgotten, after }) {
  if (!forgotten) return;
  const holder = after.records.find(
    ({ kind, id, text, data }) =>
      !MAY_KEEP_AN_ID.includes(kind) &&
      data.hostId !== forgotten &&
      new RegExp(`\\b${forgotten}\\b`).test(`${id} ${text}`),
  );
  must(!holder, "an erased member's id is still stored", `${holder?.kind} ${holder?.text}`);
}

export function nothingIsLeftOver({ after, isLast }) {
  if (!isLast) return;
  const left = after.records.find(
    ({ kind, id }) => !LASTING.includes(kind) || (kind === 'match' && !after.has('standing', id)),
  );
  must(!left, 'a record was left over', `${left?.kind} ${left?.text}`);
}
