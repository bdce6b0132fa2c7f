import { createHash } from 'node:crypto';

/** Every guess that should have been entered in a giveaway. */
export class Giveaways {
  /** By game, oldest first. */
  #guesses = new Map();
  leavers = new Set();
  #idOf;

  constructor(idOf) {
    this.#idOf = idOf;
  }

  guessesIn({ id }) {
    if (!this.#guesses.has(id)) this.#guesses.set(id, []);
    return this.#guesses.get(id);
  }

  usedBy(game, member) {
    return this.guessesIn(game).filter((guess) => guess.member === member).length;
  }

  takes(game, member, value) {
    const isRepeat = this.#standing(game).some((guess) => guess.member === member && guess.value === value);
    return !isRepeat && this.usedBy(game, member) < game.guessLimit;
  }

  enter(game, { id, member, value }) {
    this.guessesIn(game).push({ id, member, value });
  }

  /** Their guesses stay used. */
  withdraw(member) {
    for (const guess of [...this.#guesses.values()].flat()) if (guess.member === member) guess.isWithdrawn = true;
  }

  /** The closest first, and of two the one with the lower lot. */
  entrantsOf(game) {
    const distance = ({ value }) => Math.abs(value - game.secret);
    const lot = ({ member }) =>
      createHash('sha256')
        .update(`${game.salt}:${this.#idOf(member)}`)
        .digest('hex');
    return [
      ...new Set(
        this.#standing(game)
          .sort((a, b) => distance(a) - distance(b) || (lot(a) < lot(b) ? -1 : 1))
          .map(({ member }) => member),
      ),
    ];
  }

  resultOf(game, saved) {
    const entrants = this.entrantsOf(game);
    const eligible = entrants.filter((member) => !this.leavers.has(member) && !saved.has('block', member));
    return {
      winners: eligible.splice(0, game.winnerCount),
      runnersUp: eligible.slice(0, 3),
      entrants: entrants.length,
    };
  }

  #standing(game) {
    return this.guessesIn(game).filter(({ isWithdrawn }) => !isWithdrawn);
  }
}
