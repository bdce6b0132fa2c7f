// An answer describes the message that the model expects. `says` lists its sentences, given a language.
// It may also have `buttons`, `rows` of a board, `pings`, `isPrivate`, and the open `games` that it is about.

import { createHash } from 'node:crypto';

export const privately = (says, more) => ({ says, isPrivate: true, ...more });

export const refusal = (why) => privately((t) => t.refusals[why]);

export const wrongChannel = ({ allowedChannels }) => privately((t) => t.notes.wrongChannel(allowedChannels.join(' ')));

export const bold = (range, t) => `**${t.range(range)}**`;

export const timestamp = (at, style) => `<t:${Math.floor(at / 1000)}:${style}>`;

export const holds = ({ low, high }, number) => number >= low && number <= high;

export const narrowed = ({ low, high }, guess, secret) =>
  guess > secret ? { low, high: guess - 1 } : { low: guess + 1, high };

export const verdictOn = (guess, secret) => (guess > secret ? 'high' : 'low');

export const sha256 = (text) => createHash('sha256').update(text).digest('hex');

export function fingerprintOf({ secret, secrets, lieAt, salt }) {
  return sha256([secrets ?? secret, lieAt ?? [], salt].flat().join(':')).slice(0, 16);
}

export const POINTER = { says: (t) => t.help.pointer };

export function refusalIfMuted(server, { isMuted }) {
  if (isMuted) server.reached('moves by muted members');
  return isMuted ? refusal('muted') : undefined;
}

/** A channel is closed to the bot by denying it Send Messages, so no other cause may be named. */
export const cannotPostIn = (channel) =>
  privately((t) => `${t.events.cannotPost(channel)} ${t.events.giveMe(`**${t.permissions.SendMessages}**`)}`);
