import { textFor } from '../../../src/text/index.ts';
import { must, mustEqual } from './breach.ts';
import { agreesWith, checkButtons, differenceIn } from './wording.ts';

/** Checks that an interaction was answered once, with what the model expects. */
export function checkReply(act, expected, events, server) {
  const messages = events.filter(({ replyTo }) => replyTo === act.id).map(({ message }) => message);
  mustEqual(messages.filter(({ isFollowUp }) => !isFollowUp).length, 1, 'an interaction was not answered once');
  // An invitation loses its buttons by an edit, and the answer follows it.
  const reply = messages.at(-1);
  const difference = differenceIn(reply.text, expected, textFor(expected.language ?? server.language));
  must(
    !difference || (expected.isInAnyLanguage && agreesWith(reply.text, expected)),
    `the reply to ${act.name} is wrong`,
    `${difference}:\n${reply.text}`,
  );
  mustEqual(reply.isForm, Boolean(expected.isForm), 'a form opened, or did not');
  if (reply.isForm) return must(reply.formId.includes(act.id), 'a form does not have an id of its own');
  if (!reply.isEdit)
    mustEqual(reply.isPrivate, Boolean(expected.isPrivate), `the reply to ${act.name} has the wrong readers`);
  mustEqual(reply.pings, expected.pings ?? [], 'a reply pings the wrong members');
  checkButtons(reply, [expected]);
  if (expected.hasNoOtherButtons)
    mustEqual(reply.buttons.length, expected.buttons.filter(Boolean).length, 'a reply has a button too many');
  if (reply.isEdit && expected.menu) mustEqual(reply.menu ?? [], expected.menu, "a card's menu is wrong");
  expected.check?.(reply);
}
