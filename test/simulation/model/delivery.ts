// Where an answer should appear, and what follows from each post that succeeds or fails.

import { MINUTE } from '../time.ts';
import { answerTo } from './acts.ts';
import { POINTER, privately } from './answers.ts';

const STORE_DOWN = privately((t) => t.notes.storeDown, { isInAnyLanguage: true });

/**
 * Follows an act, and returns the reply that it should get, if any. The act says what went wrong around it:
 * `isUnsaved`, `isStoreFailing`, or a `replyFault`, which is 'lost', 'expired', or 'killed' if the bot died first.
 */
export function followAct(server, act) {
  const channel = server.channel(act.channel);
  const couldPost = channel.canPost(server.now);
  const answer = act.isUnsaved ? undefined : answerTo(server, act);
  if (act.replyFault === 'killed') return undefined;
  if (act.way !== 'typed') return act.isStoreFailing ? STORE_DOWN : replyWith(server, act, answer);

  const isMove = ['number', 'quit', 'y', 'yes', 'n', 'is it 20?'].includes(act.name);
  if (act.isStoreFailing) {
    if (couldPost && isMove) channel.queue(act.member, STORE_DOWN, server.now);
  } else if (answer === POINTER || (answer?.isReminder && !takeReminder(server, channel))) {
    if (act.isAddressed && takePointer(server, act)) channel.queue(act.member, POINTER, server.now);
  } else if (answer && !answer.isNotice) {
    // Overtaken guesses that wait together get one line between them.
    channel.queue(act.member, { ...answer, isOptional: answer.isOvertaken && act.mayWait }, server.now);
  }
  return undefined;
}

function takePointer(server, act) {
  const member = server.member(act.member);
  member.pointers = (member.pointers ?? []).filter((at) => at + MINUTE > server.now);
  if (member.pointers.length < 5) return member.pointers.push(server.now);
  server.reached('sixth pointers withheld');
  return false;
}

function takeReminder({ now }, channel) {
  if (channel.remindedAt + MINUTE > now) return false;
  channel.remindedAt = now;
  return true;
}

function replyWith(server, act, answer) {
  if (act.replyFault) return showInChannel(server, act, answer);
  const { language } = server;
  if ((answer.channel ?? act.channel) === act.channel || answer.isForm) {
    if (answer.isNotice) Object.assign(answer, { isPosted: true, isRecorded: !act.isLastBeforeKill });
    const isOnCard = answer.onCard && act.cardId === (answer.round ?? answer.changed).id;
    return { ...answer, language, says: isOnCard ? answer.onCard : answer.says };
  }
  if (answer.fromElsewhere) server.channel(answer.channel).queue(act.member, answer, server.now);
  return { ...(answer.fromElsewhere ?? answer), language, isPrivate: true };
}

/** A saved move whose reply failed is shown in its game's channel. A new game that nobody can see is taken back. */
function showInChannel(server, act, answer) {
  const { changed, undo, ifReplyFails } = answer;
  server.reached('replies lost');
  if (!changed) return undefined;
  if (undo && (act.replyFault === 'expired' || !server.channel(act.channel).canPost(server.now))) {
    changed.isOver = true;
    undo();
    return undefined;
  }
  const channel = server.channel(changed.channel);
  channel.noteFailure(server.now);
  channel.queue(act.member, { ...(ifReplyFails ?? answer), games: [changed] }, server.now);
  return undefined;
}

/** Follows Discord's answer to a post. `isRecorded` is false if the bot is killed before it can save that answer. */
export function followPostResult(server, channel, { nonce, status }, isRecorded) {
  if (status === 403) channel.mutedUntil = server.now + MINUTE;
  if (status === 403 || status >= 500) channel.noteFailure(server.now);
  if (status === 429) server.reached('429s');
  if (status !== 200) return;
  if (channel.isFailing) channel.mayHaveFailedAt = server.now;
  channel.isFailing = false;
  for (const item of isRecorded ? channel.sent.get(nonce) : []) {
    item.isRecorded = true;
    if (!item.isWithdrawn) item.onRecorded?.();
  }
}
