import { improvesOn, WEEKLY_ROUNDS } from '../game/board.ts';
import { weekOf } from '../game/calendar.ts';
import { eloStake, FIRST_RATING } from '../game/duel.ts';
import { type Race, wasContested } from '../game/race.ts';
import { type Ending, finalScore } from '../game/round.ts';
import { isPreset, type Mode, type PresetMode } from '../game/rules.ts';
import { withResult } from '../game/stats.ts';
import type { FinishedRound, IdleDaily, OpenRound } from '../records/games.ts';
import type { DuelRatings, RaceRecord, RoundEnded } from '../records/news.ts';
import { boardOf, plus, rank, saveTally, tallyOf, weeklyTallyOf } from './boards.ts';
import { changeGuild, guildOf, todayOf } from './guild.ts';
import { changeMember } from './members.ts';
import type { Scope } from './scope.ts';
import { scoreDaily } from './scoring-dailies.ts';

// All scoring starts here. A game is closed in the same transaction that scores it, so it cannot count twice.

export async function scoreRound(
  scope: Scope,
  userId: string,
  open: OpenRound & Pick<IdleDaily, 'wasTold'>,
  ending: Ending,
): Promise<RoundEnded> {
  const { kind, channelId, seen, dueAt, week, isPaused, wasTold, ...kept } = open;
  const score = finalScore(open, ending);
  const { mode } = open.rules;
  const weekly = isPreset(mode) ? await scoreWeek(scope, userId, mode, score, open) : {};
  const round: FinishedRound = { ...kept, ending, weekRound: weekly.week?.rounds };
  await changeMember(scope, userId, ({ stats }) => ({ lastRound: round, stats: withResult(stats, round, score) }));
  if (score > 0) noteWin(scope, mode);
  const ended = { kind: 'round-ended', userId, round, score, ...weekly } as const;
  if (round.dailyOf)
    return { ...ended, ...(await scoreDaily(scope, userId, round.dailyOf, score > 0 ? round.used : undefined)) };
  return { ...ended, place: score > 0 ? await scoreAllTime(scope, userId, round, score) : undefined };
}

async function scoreAllTime(
  scope: Scope,
  userId: string,
  round: FinishedRound,
  score: number,
): Promise<number | undefined> {
  const { mode, range } = round.rules;
  if (mode === 'oneshot') {
    const tally = plus(await tallyOf(scope, userId, mode), score);
    await saveTally(scope, userId, mode, tally);
    return rank(scope, mode, { userId, ...tally });
  }
  const row = { userId, score, guesses: round.used, max: mode === 'custom' ? range.high : undefined };
  return improvesOn((await boardOf(scope, mode)).rows, row) ? rank(scope, mode, row) : undefined;
}

async function scoreWeek(
  scope: Scope,
  userId: string,
  mode: PresetMode,
  score: number,
  { used, week: beganIn }: OpenRound,
): Promise<Pick<RoundEnded, 'week' | 'notCounted'>> {
  if (beganIn < weekOf(todayOf(scope))) return { notCounted: 'last-week' };
  if (used === 0) return { notCounted: 'no-guess' };
  const id = `${mode}-week` as const;
  const tally = plus(await weeklyTallyOf(scope, userId, id), score);
  if (tally.rounds > WEEKLY_ROUNDS) return { notCounted: 'rounds-used' };
  await saveTally(scope, userId, id, tally);
  if (score > 0) await rank(scope, id, { userId, score: tally.score });
  return { week: tally };
}

/** Returns undefined if the race was not contested, in which case the win does not count. */
export async function scoreRace(scope: Scope, race: Race, winnerId: string): Promise<RaceRecord | undefined> {
  if (!wasContested(race)) return undefined;
  const tally = plus(await tallyOf(scope, winnerId, 'race'), 1);
  await saveTally(scope, winnerId, 'race', tally);
  noteWin(scope, 'race');
  return { wins: tally.score, place: await rank(scope, 'race', { userId: winnerId, score: tally.score }) };
}

export async function scoreDuel(scope: Scope, winnerId: string, loserId: string): Promise<DuelRatings> {
  noteWin(scope, 'duel');

  const unrated = { score: FIRST_RATING, rounds: 0 };
  const winner = (await tallyOf(scope, winnerId, 'duel')) ?? unrated;
  const loser = (await tallyOf(scope, loserId, 'duel')) ?? unrated;
  const stake = eloStake(winner.score, loser.score);
  for (const [userId, tally] of [[winnerId, plus(winner, stake)] as const, [loserId, plus(loser, -stake)] as const]) {
    await saveTally(scope, userId, 'duel', tally);
    await rank(scope, 'duel', { userId, score: tally.score });
  }
  return { stake, winnerRating: winner.score + stake, loserRating: loser.score - stake };
}

function noteWin(scope: Scope, mode: Mode): void {
  if (guildOf(scope).lastWonMode !== mode) changeGuild(scope, { lastWonMode: mode });
}
