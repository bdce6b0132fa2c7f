/** Every guess that should have been entered in a giveaway. */
export class Giveaways {
  /** By game, oldest first. */
  #guesses = new Map();
  leavers = new Set();
  /** By game: 'owed', 'waiting' or 'told', from a stop of the bot until someone guesses. */
  gaps = new Map();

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
    this.gaps.delete(game.id);
  }

  /** Their guesses stay used. */
  withdraw(member) {
    for (const guess of [...this.#guesses.values()].flat()) if (guess.member === member) guess.isWithdrawn = true;
  }

  /** The closest first, and of two the earlier. */
  entrantsOf(game) {
    const distance = ({ value }) => Math.abs(value - game.secret);
    return [
      ...new Set(
        this.#standing(game)
          .sort((a, b) => distance(a) - distance(b) || a.id.localeCompare(b.id))
          .map(({ member }) => member),
      ),
    ];
  }

  onRestart({ after, now }) {
    for (const { kind, id, dueAt } of after.games) {
      if (kind === 'giveaway' && dueAt > now && !this.gaps.has(id)) this.gaps.set(id, 'owed');
    }
  }

  stayersOf(game) {
    return this.entrantsOf(game).filter((member) => !this.leavers.has(member));
  }

  resultOf(game, winner, isHit) {
    const others = (isHit ? this.entrantsOf(game) : this.stayersOf(game)).filter((member) => member !== winner);
    return { winner, runnersUp: others.slice(0, 3), entrants: this.entrantsOf(game).length };
  }

  #standing(game) {
    return this.guessesIn(game).filter(({ isWithdrawn }) => !isWithdrawn);
  }
}
