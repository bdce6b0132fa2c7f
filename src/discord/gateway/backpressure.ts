const PAUSE_AT = 5000;
const RESUME_AT = 4000;
/** Interactions wait behind the pause too, and they expire after three seconds. */
const LONGEST_PAUSE_MS = 1000;

/**
 * Node reads a burst of messages much faster than it takes turns with the store, so a healthy store could seem to be
 * 10,000 guesses behind. This stops reading the gateway for a moment to let the store catch up. If the store does not,
 * reading goes on, and the store's own limit applies.
 */
export class Backpressure {
  readonly #setPaused: (isPaused: boolean) => void;
  #waiting = 0;
  /** Set from the start of a pause until the store has caught up, even if reading has gone on meanwhile. */
  #timer: NodeJS.Timeout | undefined;

  constructor(setPaused: (isPaused: boolean) => void) {
    this.#setPaused = setPaused;
  }

  /** Counts a message as waiting until its handling, which never rejects, is done. */
  async track(handling: Promise<void>): Promise<void> {
    if (++this.#waiting >= PAUSE_AT && !this.#timer) {
      this.#setPaused(true);
      this.#timer = setTimeout(() => this.#setPaused(false), LONGEST_PAUSE_MS);
    }
    await handling;
    if (--this.#waiting <= RESUME_AT && this.#timer) {
      clearTimeout(this.#timer);
      this.#timer = undefined;
      this.#setPaused(false);
    }
  }
}
