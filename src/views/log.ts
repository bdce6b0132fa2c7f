import { channelMention, roleMention, time, userMention } from 'discord.js';
import { asMode } from '../game/rules.ts';
import type { LogLine } from '../records/log.ts';
import { LANGUAGES, type Text } from '../text/index.ts';
import { dotted, lines, listOf, prizeText } from './parts.ts';
import { EMBED_LENGTH, noteOrCard } from './render.ts';
import { refusedChange } from './roles.ts';
import { note, type View } from './view.ts';

/** Options are stored as they were typed, and shown in the reader's words where those differ. */
function optionOf(option: string, text: Text): string {
  const mode = asMode(option);
  const { log, admin, buttons } = text;
  const words: Record<string, string> = {
    off: log.off,
    'enabled:true': log.on,
    'enabled:false': log.off,
    'allowed:true': log.allowed,
    'allowed:false': log.notAllowed,
    'call-off': buttons.callOff,
    draw: buttons.drawNow,
    reopen: buttons.reopen,
    auto: admin.automatic,
  };
  const language = LANGUAGES.find(({ locales }) => locales[0] === option);
  return (mode && text.modes[mode]) ?? words[option] ?? language?.name ?? `\`${option}\``;
}

/** Describes a use of a staff command. Command names are not translated. */
function useOf({ byId, command, memberId, channelId, roleId, options }: LogLine & { kind: 'use' }, text: Text): string {
  const words = [
    `**${command}**`,
    memberId && userMention(memberId),
    channelId && channelMention(channelId),
    roleId && roleMention(roleId),
    ...(options?.split(' ') ?? []).map((option) => optionOf(option, text)),
  ];
  return dotted(userMention(byId), words.filter(Boolean).join(' '));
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
      return useOf(line, text);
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
