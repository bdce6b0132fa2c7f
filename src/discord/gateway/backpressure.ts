const PAUSE_AT = 5000;
const RESUME_AT = 4000;
/** A pause also delays interactions, which expire after three seconds. */
const LONGEST_PAUSE_MS = 1000;

/**
 * Node reads a burst of messages much faster than the store handles them, so even a healthy store could reach its limit
 * of 10,000 waiting guesses. This class briefly stops reading from the gateway to let the store catch up. If the store
 * is still behind after the pause, reading resumes and the store's own limit applies.
 */
export class Backpressure {
  readonly #setPaused: (isPaused: boolean) => void;
  #waiting = 0;
  /** This stays set until the store has caught up, even after reading resumes, so that pauses do not repeat. */
  #timer: NodeJS.Timeout | undefined;

  constructor(setPaused: (isPaused: boolean) => void) {
    this.#setPaused = setPaused;
  }

  /** Counts a message as waiting until `handling` resolves. The promise must never reject. */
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
