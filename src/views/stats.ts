import { CHART_BARS, type Stats, winsIn } from '../game/stats.ts';
import type { OutcomeOf } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { dotted, lines, plainText } from './parts.ts';
import type { Audience, View } from './view.ts';

/** With its label and count, a bar stays on one line of a phone. */
const BAR_CELLS = 12;

function chart({ winsByGuesses }: Stats, text: Text): string[] {
  const most = Math.max(...winsByGuesses);
  return winsByGuesses.map((wins, index) => {
    const label = `${index + 1}`.padStart(2) + (index + 1 === CHART_BARS ? '+' : ' ');
    const bar = '█'.repeat(Math.ceil((wins / most) * BAR_CELLS)).padEnd(BAR_CELLS, '░');
    return `\`${label} ${bar}\` ${text.number(wins)}`;
  });
}

export function statsView(outcome: OutcomeOf<'stats'>, { text }: Audience): View {
  const { name, stats, streak, longestStreak, raceWins, rating } = outcome;
  const { best } = stats;
  return {
    card: {
      title: `📊 ${text.stats.title}`,
      body: lines(
        // Discord is reported to show the backslashes of an escaped title.
        `**${plainText(name)}**`,
        dotted(text.stats.solo, text.stats.played(stats.played), text.stats.won(winsIn(stats))),
        best && text.stats.best(best.score, text.modes[best.mode]),
        dotted(text.daily.streak(streak), text.stats.longest(longestStreak)),
        dotted(text.stats.races(raceWins), rating === undefined ? text.stats.noDuels : text.stats.rating(rating)),
        ...(best ? ['', `**${text.stats.chart}**`, ...chart(stats, text)] : []),
      ),
    },
  };
}
