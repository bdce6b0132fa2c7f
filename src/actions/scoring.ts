import { improvesOn, placeOf, type Row, withRow } from '../game/board.ts';
import { type Ending, finalScore } from '../game/round.ts';
import type { FinishedRound, OpenRound } from '../store/records.ts';
import { changeGuild, guildOf } from './guild.ts';
import { changeMember, memberOf } from './members.ts';
import type { RoundEnded } from './outcomes.ts';
import type { Turn } from './turn.ts';

/** The one place that scores a round. It closes the round in the same transaction, so it cannot count twice. */
export async function finishRound(turn: Turn, userId: string, open: OpenRound, ending: Ending): Promise<RoundEnded> {
  const { channelId, seen, dueAt, ...kept } = open;
  const round: FinishedRound = { ...kept, ending };
  const score = finalScore(round, ending);
  const { mode, range } = round.rules;
  turn.tx.delete('round', userId);
  await changeMember(turn, userId, () => ({ lastRound: round }));
  if (score === 0) return { kind: 'round-ended', round, score };

  if (guildOf(turn).lastWonMode !== mode) changeGuild(turn, { lastWonMode: mode });
  let row: Row = { userId, score, guesses: round.used, max: mode === 'custom' ? range.high : undefined };
  if (mode === 'oneshot') {
    const before = (await memberOf(turn, userId)).tallies[mode];
    const tally = { score: (before?.score ?? 0) + score, rounds: (before?.rounds ?? 0) + 1 };
    await changeMember(turn, userId, ({ tallies }) => ({ tallies: { ...tallies, [mode]: tally } }));
    row = { userId, ...tally };
  }
  const { rows } = (await turn.tx.get('board', mode)) ?? { rows: [] };
  if (!improvesOn(rows, row)) return { kind: 'round-ended', round, score };
  const ranked = withRow(rows, row);
  turn.tx.put('board', mode, { rows: ranked });
  return { kind: 'round-ended', round, score, place: placeOf(ranked, userId) };
}
