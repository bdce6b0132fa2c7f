import type { Reading } from '../../game/parse.ts';
import type { Game, Invitation } from '../../records/games.ts';
import { type Outcome, refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { guessInDuel } from './duel.ts';
import { guessInGiveaway } from './giveaway.ts';
import { guessInRace } from './race.ts';
import { guessInRound } from './round.ts';
import { duelSummary, raceSummary } from './summaries.ts';
import { gamesFor } from './which-game.ts';

type Guessable = Exclude<Game, Invitation>;

export const gameToGuessIn = (scope: Scope, actor: Actor, gameId?: string): Guessable | undefined =>
  gamesFor(scope, actor, gameId).find((game) => game.kind !== 'invitation');

/** Every guess comes through here, however it was made. */
export async function judge(scope: Scope, actor: Actor, game: Guessable, reading: Reading): Promise<Outcome> {
  if (game.kind === 'giveaway') return guessInGiveaway(scope, actor, game, reading);
  if (reading.kind !== 'number') {
    if (game.kind === 'round') return refused('not-whole');
    const match = game.kind === 'race' ? raceSummary(game) : duelSummary(game);
    return { kind: 'match-free-miss', match, why: 'not-whole' };
  }
  switch (game.kind) {
    case 'round':
      return guessInRound(scope, actor, game, reading.value);
    case 'race':
      return guessInRace(scope, actor, game, reading.value);
    case 'duel':
      return guessInDuel(scope, actor, game, reading.value);
  }
}
