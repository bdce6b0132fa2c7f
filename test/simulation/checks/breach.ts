import { isDeepStrictEqual } from 'node:util';

/** A rule that was broken. `what` is the same each time that happens, so that shrinking keeps to one fault. */
export class Breach extends Error {
  constructor(what, detail = '') {
    super(`${what}${detail && `: ${detail}`}`);
    this.what = what;
  }
}

export function must(holds, what, detail) {
  if (!holds) throw new Breach(what, detail);
}

export function mustEqual(found, expected, what) {
  if (!isDeepStrictEqual(found, expected)) {
    throw new Breach(what, `${JSON.stringify(found)}, where it should be ${JSON.stringify(expected)}`);
  }
}
