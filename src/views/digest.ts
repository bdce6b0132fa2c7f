import { dateOf } from '../game/calendar.ts';
import type { Digest, Named } from '../records/news.ts';
import type { Text } from '../text/index.ts';
import { dotted, lines, plainText, shortened } from './parts.ts';
import type { Audience, View } from './view.ts';

/** Names are cut to this length, so that a full digest fits one message. */
const NAME_LENGTH = 24;

const nameOf = ({ name }: Named): string => plainText(shortened(name, NAME_LENGTH));

function dailyLines({ finishers, played, streak }: Digest, text: Text): string[] {
  const counts = [...new Set(finishers.map(({ guesses }) => guesses))];
  const rows = counts.map((count, index) => {
    const names = finishers.filter(({ guesses }) => guesses === count).map(nameOf);
    return `${index === 0 ? '👑 ' : ''}**${text.board.guesses(count)}** · ${names.join(', ')}`;
  });
  return [...rows, dotted(text.stats.played(played), text.digest.streak(streak))];
}

export function digestView(digest: Digest, { text }: Audience): View {
  const champions = digest.champions.map((champion) => dotted(text.modes[champion.mode], nameOf(champion)));
  const daily =
    digest.played > 0
      ? [`📅 **${dotted(text.modes.daily, text.date(dateOf(digest.day)))}**`, ...dailyLines(digest, text)]
      : [];
  const weekly = champions.length > 0 ? [`🏆 **${text.digest.champions}**`, ...champions] : [];
  return { content: lines(...daily, ...weekly) };
}
