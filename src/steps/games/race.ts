import { playRaceGuess } from '../../game/race.ts';
import { verdictOn } from '../../game/range.ts';
import type { GameAddress, OpenRace } from '../../records/games.ts';
import { notePlaying } from '../members.ts';
import type { Outcome } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { scoreRace } from '../scoring.ts';
import { NEVER } from './deadlines.ts';
import { endMatch, saveMatch } from './matches.ts';
import { openAt } from './opening.ts';
import { raceSummary } from './summaries.ts';

export function newRace(scope: Scope, address: GameAddress, max: number): OpenRace {
  const { dice, roundTimeoutMs } = scope.deps;
  const range = { low: 1, high: max };
  const open = openAt(scope, address, roundTimeoutMs);
  return { kind: 'race', ...open, secret: dice.pick(range), start: range, range, players: [] };
}

export async function guessInRace(scope: Scope, actor: Actor, open: OpenRace, guess: number): Promise<Outcome> {
  const step = playRaceGuess(open, actor.userId, guess);
  const race = { ...open, ...step.race };
  const { secret, salt } = race;
  await notePlaying(scope, actor, 'race');
  switch (step.result) {
    case 'outside':
      if (step.race !== open) saveMatch(scope, race);
      return { kind: 'match-free-miss', match: raceSummary(race), why: 'outside' };
    case 'miss':
      saveMatch(scope, race.dueAt === NEVER ? race : { ...race, dueAt: scope.now + scope.deps.roundTimeoutMs });
      return { kind: 'match-miss', match: raceSummary(race), guess, verdict: verdictOn(guess, secret) };
    case 'won': {
      const standing = await scoreRace(scope, race, actor.userId);
      return endMatch(scope, race, {
        kind: 'race-won',
        winnerId: actor.userId,
        secret,
        salt,
        standing,
        againUpTo: scope.tx.live('standing', race.channelId) ? undefined : race.start.high,
      });
    }
  }
}
