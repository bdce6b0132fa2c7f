import { createHash } from 'node:crypto';
import { chooser } from './choose.ts';
import { Model } from './model/model.ts';
import { play } from './moves.ts';
import { randomFrom } from './random.ts';
import { Breach } from './rules/breach.ts';
import { RULES } from './rules/index.ts';
import { CHANNELS, Stage } from './stage.ts';
import { Tally } from './tally.ts';

/** A run begins afresh this often, so that a failure has a short history to shrink. */
const MOVES_IN_A_SERVER = 1000;

/** Lets every deadline pass, so that what is left over shows. */
const WINDING_DOWN = [
  'Discord recovers',
  ...CHANNELS.map((channel) => `${channel} is opened to the bot`),
  'clock skips 2700000 s',
  'admin #games /guess-admin export',
];

/** Plays one server. `linesFor` yields its moves. Resolves to those that were made, and any breach. */
async function playServer(linesFor, onStory) {
  const stage = await Stage.open();
  const model = new Model(stage);
  const lines = [];

  function check(step) {
    const story = model.follow(step);
    onStory?.(story);
    for (const rule of RULES) rule(story, model, stage);
  }

  async function make(line) {
    onStory?.({ line });
    for await (const step of play(stage, model, line)) check(step);
  }

  try {
    for (const line of linesFor(stage)) {
      lines.push(line);
      await make(line);
    }
    for (const [number, words] of WINDING_DOWN.entries()) await make(`${number} ${words}`);
    check(stage.takeStep({ isLast: true }));
    return { lines };
  } catch (error) {
    if (!(error instanceof Breach)) throw error;
    return { lines, breach: error };
  } finally {
    await stage.close();
  }
}

export const replay = (lines, onStory) => playServer(() => lines, onStory);

/** Resolves to a tally of what was played and a hash of all that the bot said, or to a breach and the moves before it. */
export async function simulate(seed, moves) {
  const tally = new Tally();
  const hash = createHash('sha256');
  const onStory = (story) => {
    if (story.line) return;
    tally.count(story);
    for (const { channel, text, buttons, file } of story.shown)
      hash.update(JSON.stringify([channel, text, buttons, file]));
  };
  for (let made = 0; made < moves; made += MOVES_IN_A_SERVER) {
    const random = randomFrom(`${seed} from ${made}`);
    function* linesFor(stage) {
      const next = chooser(random, stage);
      const first = random.between(1, 89) * 10_000;
      for (let move = 0; move < Math.min(MOVES_IN_A_SERVER, moves - made); move++) yield `${first + move} ${next()}`;
    }
    const { lines, breach } = await playServer(linesFor, onStory);
    if (breach) return { tally, lines, breach };
  }
  return { tally, hash: hash.digest('hex').slice(0, 32) };
}

/** Takes moves away, in ever smaller runs, for as long as the same rule is still broken. */
export async function shrink({ lines, breach }) {
  let least = { lines, breach };
  for (let size = Math.ceil(lines.length / 2); size >= 1; ) {
    const before = least.lines.length;
    for (let end = before; end > 0; end = Math.min(end - size, least.lines.length)) {
      const start = Math.max(0, end - size);
      const tried = await replay(least.lines.toSpliced(start, end - start));
      if (tried.breach?.what === breach.what) least = tried;
    }
    const isStillShrinking = size === 1 && least.lines.length < before;
    if (!isStillShrinking) size = size === 1 ? 0 : Math.ceil(Math.min(size, least.lines.length + 1) / 2);
  }
  return least;
}
