import type { ParsedNumber } from '../../game/parse.ts';
import { playRaceGuess } from '../../game/race.ts';
import { verdictOn } from '../../game/range.ts';
import type { GameAddress, OpenRace } from '../../records/games.ts';
import type { News } from '../../records/news.ts';
import { refusalIfMuted } from '../guild.ts';
import { notePlaying } from '../members.ts';
import { type Outcome, refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { scoreRace } from '../scoring.ts';
import { fairDeadline, hasTimedOut } from './deadlines.ts';
import type { KindOf, Target } from './kind.ts';
import { endMatch, freeChannel, markSeenInMatch, moveDeadline, saveMatch } from './matches.ts';
import { openAt } from './opening.ts';
import { chooseRace, mayBeRacing, startGracePeriod } from './side-by-side.ts';
import type { RaceSummary } from './summaries.ts';

/** The deadline of a standing race, which never times out. JSON cannot store `Infinity`. */
export const NEVER = Number.MAX_SAFE_INTEGER;

export const RACE: KindOf<OpenRace> = {
  admits: () => true,
  involves: (_scope, { players }, userId) => players.includes(userId),
  summary: (_scope, race) => raceSummary(race),
  markSeen: markSeenInMatch,
  guess: guessInRace,
  mayQuit: () => false,
  quit: () => refused('race-has-no-quit'),
  isUnplayed: ({ players }) => players.length === 0,
  hasRunOut: (scope, race) => hasTimedOut(scope, race, scope.deps.roundTimeoutMs),
  drop: freeChannel,

  async checkDeadline(scope, race) {
    if (race.dueAt === NEVER) return;
    if (RACE.hasRunOut(scope, race)) await RACE.callOff(scope, race, 'idle');
    else moveDeadline(scope, race, fairDeadline(scope, race, scope.deps.roundTimeoutMs));
  },

  callOff: (scope, race, why) =>
    endRace(scope, race, { kind: 'match-ended', why, proof: { secret: race.secret, salt: race.salt } }),

  withdraw(scope, race, userId) {
    if (race.players.includes(userId))
      saveMatch(scope, { ...race, players: race.players.filter((id) => id !== userId) });
  },
};

export function raceSummary({ kind, id, channelId, start, range }: OpenRace): RaceSummary {
  return { kind, id, channelId, start, range };
}

export function newRace(scope: Scope, address: GameAddress, max: number): OpenRace {
  const { dice, roundTimeoutMs } = scope.deps;
  const range = { low: 1, high: max };
  const open = openAt(scope, address, roundTimeoutMs);
  return { kind: 'race', ...open, secret: dice.pick(range), start: range, range, players: [] };
}

async function guessInRace(
  scope: Scope,
  actor: Actor,
  { game: open, other }: Target<OpenRace>,
  parsed: ParsedNumber,
): Promise<Outcome> {
  const refusal = refusalIfMuted(actor);
  if (refusal) return refusal;

  const isNamed = other !== undefined;
  if (parsed.kind !== 'number') return { kind: 'match-free-miss', match: raceSummary(open), why: 'not-whole', isNamed };
  chooseRace(scope, actor);
  const guess = parsed.value;
  const step = playRaceGuess(open, actor.userId, guess);
  const race = { ...open, ...step.race };
  const { secret, salt } = race;
  await notePlaying(scope, actor, 'race');
  switch (step.result) {
    case 'outside':
      if (step.race !== open) saveMatch(scope, race);
      return { kind: 'match-free-miss', match: raceSummary(race), why: 'outside', isNamed };
    case 'miss':
      saveMatch(scope, race.dueAt === NEVER ? race : { ...race, dueAt: scope.now + scope.deps.roundTimeoutMs });
      return { kind: 'match-miss', match: raceSummary(race), guess, verdict: verdictOn(guess, secret), isNamed };
    case 'won': {
      const record = await scoreRace(scope, race, actor.userId);
      return endRace(scope, race, {
        kind: 'race-won',
        winnerId: actor.userId,
        secret,
        salt,
        record,
        againUpTo: scope.tx.live('standing', race.channelId) ? undefined : race.start.high,
      });
    }
  }
}

function endRace<N extends News>(scope: Scope, race: OpenRace, news: N): N {
  startGracePeriod(scope, race.channelId, (_userId, round) => mayBeRacing(round, race));
  return endMatch(scope, race, news);
}
