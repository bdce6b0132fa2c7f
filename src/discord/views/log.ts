import { channelMention, time, userMention } from 'discord.js';
import type { LogEntry } from '../../steps/outcomes.ts';
import type { Text } from '../../text/index.ts';
import { dotted } from './parts.ts';
import type { View } from './view.ts';

/** Commands have one name in every language, so a use reads as it was typed. */
function lineOf({ at, byId, command, memberId, channelId, options }: LogEntry): string {
  const words = [
    `**${command}**`,
    memberId && userMention(memberId),
    channelId && channelMention(channelId),
    options && `\`${options}\``,
  ];
  return dotted(time(new Date(at), 'f'), userMention(byId), words.filter(Boolean).join(' '));
}

export const logView = (entries: readonly LogEntry[], text: Text): View => ({
  card: {
    title: `📜 ${text.log.title}`,
    body: entries.map(lineOf).join('\n') || text.log.empty,
    footer: text.log.kept,
  },
  isPrivate: true,
});
