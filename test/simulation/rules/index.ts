import * as buttons from './buttons.ts';
import * as erasure from './erasure.ts';
import * as games from './games.ts';
import * as limits from './limits.ts';
import * as standings from './standings.ts';
import * as told from './told.ts';

/** Each is given the story of a step, the model and the stage, and throws a `Breach`. Those of `told` come first. */
export const RULES = [told, games, buttons, limits, standings, erasure].flatMap((rules) => Object.values(rules));
