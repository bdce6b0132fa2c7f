import { channelMention, roleMention, time, userMention } from 'discord.js';
import type { LogLine } from '../../records/log.ts';
import type { Text } from '../../text/index.ts';
import { dotted } from './parts.ts';
import type { View } from './view.ts';

/** Only a log that is mostly failures is longer. */
const EMBED_LENGTH = 4096;

/** Commands have one name in every language, so a use reads as it was typed. */
function useOf({ byId, command, memberId, channelId, roleId, options }: LogLine & { kind: 'use' }): string {
  const words = [
    `**${command}**`,
    memberId && userMention(memberId),
    channelId && channelMention(channelId),
    roleId && roleMention(roleId),
    options && `\`${options}\``,
  ];
  return dotted(userMention(byId), words.filter(Boolean).join(' '));
}

function failureOf({ userId, roleId, isGiven, fault }: LogLine & { kind: 'role-failure' }, text: Text): string {
  const failed = isGiven ? text.log.notGiven : text.log.notTaken;
  return `⚠️ ${failed(roleMention(roleId), userMention(userId))} ${text.roles[fault]}`;
}

export function logView(entries: readonly LogLine[], text: Text): View {
  const shown = entries.map((line) =>
    dotted(time(new Date(line.at), 'f'), line.kind === 'use' ? useOf(line) : failureOf(line, text)),
  );
  while (shown.join('\n').length > EMBED_LENGTH) shown.pop();
  return {
    card: { title: `📜 ${text.log.title}`, body: shown.join('\n') || text.log.empty, footer: text.log.kept },
    isPrivate: true,
  };
}
