import { roleMention, userMention } from 'discord.js';
import { dateOf } from '../game/calendar.ts';
import type { Digest } from '../records/news.ts';
import type { Text } from '../text/index.ts';
import { rowLine } from './board.ts';
import { dotted, lines, plainText, shortened } from './parts.ts';
import { MESSAGE_LENGTH } from './render.ts';
import type { Audience, View } from './view.ts';

/** Names are cut to this length, or shorter if the digest would not fit in one message. */
const NAME_LENGTH = 32;

function dailyLines({ day, finishers, played, streak }: Digest, nameLength: number, text: Text): string[] {
  const counts = [...new Set(finishers.map(({ guesses }) => guesses))];
  const rows = counts.map((count, index) => {
    const names = finishers
      .filter(({ guesses }) => guesses === count)
      .map(({ name }) => plainText(shortened(name, nameLength)));
    return `${index === 0 ? '👑 ' : ''}**${text.board.guesses(count)}** · ${names.join(', ')}`;
  });
  return [
    `📅 **${dotted(text.modes.daily, text.date(dateOf(day)))}**`,
    ...rows,
    dotted(text.stats.played(played), text.digest.streak(streak)),
  ];
}

function weeklyLines({ lastWeek, crowned }: Digest, nameLength: number, text: Text): string[] {
  const rows = lastWeek.flatMap((row, index) => [
    ...(row.mode === lastWeek[index - 1]?.mode ? [] : [`**${text.modes[row.mode]}**`]),
    rowLine({ ...row, name: shortened(row.name, nameLength) }, { mode: row.mode, period: 'week' }, text),
  ]);
  const crown = crowned ? [`👑 ${text.digest.crowned(userMention(crowned.userId), roleMention(crowned.roleId))}`] : [];
  return [`🏆 **${text.digest.champions}**`, ...rows, ...crown];
}

export function digestView(digest: Digest, audience: Audience, nameLength = NAME_LENGTH): View {
  const content = lines(
    ...(digest.played > 0 ? dailyLines(digest, nameLength, audience.text) : []),
    ...(digest.lastWeek.length > 0 ? weeklyLines(digest, nameLength, audience.text) : []),
  );
  if (content.length > MESSAGE_LENGTH) return digestView(digest, audience, nameLength - 1);
  return { content, pings: digest.crowned && [digest.crowned.userId] };
}
