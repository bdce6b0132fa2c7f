import type { ParsedNumber } from '../../game/parse.ts';
import { playRaceGuess } from '../../game/race.ts';
import { verdictOn } from '../../game/range.ts';
import type { GameAddress, Open, OpenRace } from '../../records/games.ts';
import { refusalIfMuted } from '../guild.ts';
import { notePlaying } from '../members.ts';
import { type Outcome, refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { scoreRace } from '../scoring.ts';
import { fairDeadline, hasTimedOut } from './deadlines.ts';
import type { KindOf } from './kind.ts';
import { endMatch, moveDeadline, saveMatch } from './matches.ts';
import { openAt } from './opening.ts';
import { pauseRoundsIn } from './pauses.ts';
import type { RaceSummary } from './summaries.ts';
import { situationOf } from './which-game.ts';

/** The deadline of a standing race, which never times out. JSON cannot store `Infinity`. */
export const NEVER = Number.MAX_SAFE_INTEGER;

export const RACE: KindOf<OpenRace> = {
  admits: () => true,
  summary: raceSummary,
  guess: guessInRace,
  mayQuit: () => false,
  quit: () => refused('nothing-to-quit'),
  isUnplayed: ({ players }) => players.length === 0,
  hasRunOut: (scope, race) => hasTimedOut(scope, race, scope.deps.roundTimeoutMs),

  async checkDeadline(scope, race) {
    if (race.dueAt === NEVER) return;
    if (RACE.hasRunOut(scope, race)) await RACE.callOff(scope, race, 'idle');
    else moveDeadline(scope, race, fairDeadline(scope, race, scope.deps.roundTimeoutMs));
  },

  callOff: (scope, race, why) =>
    endMatch(scope, race, { kind: 'match-ended', why, proof: { secret: race.secret, salt: race.salt } }),

  withdraw(scope, race, userId) {
    if (race.players.includes(userId))
      saveMatch(scope, { ...race, players: race.players.filter((id) => id !== userId) });
  },
};

export function raceSummary({ kind, id, channelId, start, range }: OpenRace): RaceSummary {
  return { kind, id, channelId, start, range };
}

/**
 * Begins a race, which pauses every round in its channel. `changes` are the fields in which a standing race differs.
 */
export function beginRace(scope: Scope, address: GameAddress, max: number, changes?: Partial<Open>): OpenRace {
  const { dice, roundTimeoutMs } = scope.deps;
  const range = { low: 1, high: max };
  const open = { ...openAt(scope, address, roundTimeoutMs), ...changes };
  const race: OpenRace = { kind: 'race', ...open, secret: dice.pick(range), start: range, range, players: [] };
  saveMatch(scope, race);
  pauseRoundsIn(scope, race.channelId);
  return race;
}

async function guessInRace(scope: Scope, actor: Actor, open: OpenRace, parsed: ParsedNumber): Promise<Outcome> {
  const refusal = refusalIfMuted(actor);
  if (refusal) return refusal;

  const { round, idleDaily, giveaway } = situationOf(scope.tx, actor, open, scope.now);
  // A member who guesses in a race has paused any round that they have beside it.
  const hasPausedRound = Boolean(round ?? idleDaily);
  const remarks = { hasPausedRound, namesItsGame: hasPausedRound || giveaway !== undefined };
  if (parsed.kind !== 'number')
    return { kind: 'match-free-miss', match: raceSummary(open), why: 'not-whole', ...remarks };
  const guess = parsed.value;
  const step = playRaceGuess(open, actor.userId, guess);
  const race = { ...open, ...step.race };
  const { secret, salt } = race;
  await notePlaying(scope, actor, 'race');
  switch (step.result) {
    case 'outside':
      if (step.race !== open) saveMatch(scope, race);
      return { kind: 'match-free-miss', match: raceSummary(race), why: 'outside', ...remarks };
    case 'miss':
      saveMatch(scope, race.dueAt === NEVER ? race : { ...race, dueAt: scope.now + scope.deps.roundTimeoutMs });
      return { kind: 'match-miss', match: raceSummary(race), guess, verdict: verdictOn(guess, secret), ...remarks };
    case 'won': {
      const record = await scoreRace(scope, race, actor.userId);
      return endMatch(scope, race, {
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
