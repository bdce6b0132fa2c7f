import { channelMention, inlineCode, roleMention, time, userMention } from 'discord.js';
import { asMode } from '../game/rules.ts';
import type { CommandUse, LogLine } from '../records/log.ts';
import { LANGUAGES, type Text } from '../text/index.ts';
import { dotted, lines, listOf, prizeText } from './parts.ts';
import { EMBED_LENGTH, noteOrCard } from './render.ts';
import { refusedChange } from './roles.ts';
import { note, type View } from './view.ts';

/** Says what a use of a staff command did. Its options are stored as they were typed. */
function deedOf({ command, options = '', memberId, channelId = '', roleId }: CommandUse, text: Text): string {
  const { did } = text;
  const [member, channel, role] = [userMention(memberId ?? ''), channelMention(channelId), roleMention(roleId ?? '')];
  const mode = asMode(options);
  const isOff = options.endsWith(':false');
  switch (command) {
    case 'channel':
      return isOff ? did.disallowed(channel) : did.allowed(channel);
    case 'timezone':
      return did.timeZone(inlineCode(options));
    case 'language': {
      const language = LANGUAGES.find(({ locales }) => locales[0] === options);
      return language ? did.language(language.name) : did.automaticLanguage;
    }
    case 'giveaway':
      return roleId ? did.roleGiveaway(channel, role) : did.giveaway(channel);
    case 'stop':
      if (options === 'call-off' || options === 'draw' || options === 'reopen') return did[options](channel);
      return memberId ? did.stopMember(member) : did.stopGame(channel);
    case 'reset':
      return mode ? did.resetOne(text.modes[mode]) : did.resetAll;
    case 'standing-race': {
      const [, max] = options.split('max:');
      if (isOff) return did.standingOff(channel);
      return max ? did.standingUpTo(channel, Number(max)) : did.standingOn(channel);
    }
    case 'digest':
      // Any channel can be named to turn the digest off, so the stored one may not be the digest's.
      return isOff ? did.digestOff : did.digestOn(channel);
    case 'champion':
      return mode ? did.championOn(role, text.modes[mode]) : did.championOff;
    default:
      return did[command](member);
  }
}

function endingOf(line: LogLine & { kind: 'giveaway' }, text: Text): string {
  const prize = `🎁 ${prizeText(line.prize)}`;
  if ('why' in line)
    return dotted(prize, line.why === 'channel-gone' ? text.log.channelGone : text.calledOff[line.why]);
  const listed = (userIds: readonly string[]): string => userIds.map(userMention).join(', ');
  const runnersUp = line.runnersUp.length > 0 && `${text.giveaway.runnersUp} ${listed(line.runnersUp)}`;
  return dotted(prize, text.log.wonBy(listed(line.winnerIds)), runnersUp);
}

function wordsOf(line: LogLine, text: Text): string {
  switch (line.kind) {
    case 'use':
      return `${userMention(line.byId)} ${deedOf(line, text)}`;
    case 'role-failure':
      return refusedChange(line, userMention(line.userId), line.fault, text);
    case 'giveaway':
      return endingOf(line, text);
  }
}

export function logView(entries: readonly LogLine[], text: Text): View {
  const shown = entries.map((line) => dotted(time(new Date(line.at), 'f'), wordsOf(line, text)));
  while (shown.join('\n').length > EMBED_LENGTH) shown.pop();
  const footer = shown.length < entries.length ? text.log.cut(shown.length, entries.length) : text.log.kept;
  return noteOrCard({ title: `📜 ${text.log.title}`, body: shown.join('\n') || text.log.empty, footer });
}

/** This many mentions fit in one message. */
const BLOCKED_SHOWN = 80;

export const blockedView = (userIds: readonly string[], text: Text): View =>
  note(
    lines(
      text.log.blocked(userIds.length),
      userIds.length > 0 && `> ${listOf(userIds.map(userMention), BLOCKED_SHOWN)}`,
    ),
  );
