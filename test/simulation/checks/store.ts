// The rules that are checked in the store itself.

import { inspect, isDeepStrictEqual } from 'node:util';
import { must } from './breach.ts';

/** A block, the log, a giveaway, and what Discord is still owed. */
const MAY_KEEP_AN_ID = ['block', 'log', 'entry', 'notice', 'grant'];

/** There is at most one of each of these for a server, a member, a channel or a board. */
const LASTING = ['guild', 'member', 'board', 'dailies', 'block', 'standing', 'midnight', 'log'];

function recordsOf(stage, guildId) {
  return [...stage.backend.rows]
    .filter(([key]) => key.startsWith(`${guildId}:`))
    .map(([key, json]) => {
      const [, kind, id] = /^\d+:(?:live:)?(\w+):(.*)$/.exec(stage.withNames(key));
      return { kind, id, text: stage.withNames(json) };
    });
}

/** A field that is undefined reads the same as a field that is missing. */
function withoutUndefinedFields(value) {
  if (Array.isArray(value)) return value.map(withoutUndefinedFields);
  if (value?.constructor !== Object) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return Object.fromEntries(fields.map(([name, field]) => [name, withoutUndefinedFields(field)]));
}

/** The cache returns a record as it was put, and a restart returns its JSON, so the two must be the same. */
export function checkRecordsSurviveJson({ backend }) {
  for (const { key, stored } of backend.unchecked.splice(0)) {
    const isSame = isDeepStrictEqual(withoutUndefinedFields(stored), JSON.parse(JSON.stringify(stored)));
    must(isSame, 'a record changes when it is saved as JSON', isSame || `${key} ${inspect(stored, { depth: null })}`);
  }
}

export function checkErased(stage, guildId, member) {
  const holder = recordsOf(stage, guildId).find(
    ({ kind, id, text }) =>
      !MAY_KEEP_AN_ID.includes(kind) && new RegExp(`(?<!"hostId":")\\b${member}\\b`).test(`${id} ${text}`),
  );
  must(!holder, "an erased member's id is still stored", `${holder?.kind} ${holder?.text}`);
}

export function checkNothingIsLeftOver(stage, server) {
  const left = recordsOf(stage, server.guildId).find(
    ({ kind, id }) => !LASTING.includes(kind) && !(kind === 'match' && server.channel(id).standing),
  );
  must(!left, 'a record was left over', `${left?.kind} ${left?.text}`);
}

/** Call this before an act. It returns the check that no number but one from a paused round's own buttons cost it a guess. */
export function watchPausedRound({ bot, named, now }, server, act) {
  const { round } = server.member(act.member);
  const isOwnButton = act.way === 'button' && (act.args[0] ?? round?.id) === round?.id;
  if (!round?.isPaused || act.value === undefined || isOwnButton) return () => {};
  const stored = () => bot.deps.store.peek(server.guildId, 'round', named.get(act.member).id);
  const { used, dueAt } = stored();
  return () => must(stored()?.used === used || dueAt <= now, 'a number cost a paused round a guess');
}
