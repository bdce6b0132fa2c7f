import { isDeepStrictEqual } from 'node:util';

/** A rule that was broken. `what` is the same whenever that happens, so that shrinking keeps to one fault. */
export class Breach extends Error {
  constructor(what, detail = '') {
    super(`${what}${detail && `: ${detail}`}`);
    this.what = what;
  }
}

export function must(holds, what, detail) {
  if (!holds) throw new Breach(what, detail);
}

export function mustEqual(found, expected, what) {
  if (!isDeepStrictEqual(found, expected)) {
    throw new Breach(what, `${JSON.stringify(found)}, where it should be ${JSON.stringify(expected)}`);
  }
}

/** All that answers a member's move. A typed one's answer cannot be told from others that waited with it. */
export function answerTo({ act, shown }) {
  if (act.way !== 'typed')
    return shown
      .filter(({ replyTo }) => replyTo === act.id)
      .map(({ text }) => text)
      .join('\n');
  return partsToMover({ act, shown }).join('\n');
}

/** The parts of a step's messages that address the member who moved, oldest first. */
export const partsToMover = ({ act, shown }) =>
  shown.flatMap(({ parts }) => parts.filter((part) => part.startsWith(`@${act.member} `)));

/** Whether the bot has had its chance to say all that it owes a channel. */
export const isCalm = ({ troubles }, channel) => !troubles.isSlow && troubles.canPostIn(channel);
