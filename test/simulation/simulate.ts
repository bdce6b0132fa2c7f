import { createHash } from 'node:crypto';
import { Breach } from './checks/breach.ts';
import { isRestatedMatch } from './checks/posts.ts';
import { checkNothingIsLeftOver } from './checks/store.ts';
import { checkFixedPhrases } from './checks/wording.ts';
import { chooser } from './choose/index.ts';
import { play } from './moves/index.ts';
import { randomFrom } from './random.ts';
import { partsOf } from './reading.ts';
import { Run } from './run.ts';
import { SERVERS, Stage } from './stage.ts';
import { Tally } from './tally.ts';

/** The simulation begins afresh this often, so that a failure has a short history to shrink. */
const MOVES_IN_A_RUN = 1000;

/** Lets every deadline pass, so that anything left over shows. */
const WINDING_DOWN = [
  'Discord recovers',
  ...SERVERS.flatMap(({ channels }) => channels.map((channel) => `${channel} is opened to the bot`)),
  'clock skips 2700000 s',
  ...SERVERS.map(({ channels }) => `admin ${channels[0]} /guess-admin export`),
];

/** Makes the moves that `linesFor` yields. Resolves to those that were made, and any breach. */
async function playRun(linesFor, observer, windingDown = true) {
  const stage = await Stage.open();
  const run = new Run(stage, { reached() {}, show() {}, ...observer });
  const lines = [];
  let isWindingDown = false;
  const make = (line) => {
    observer?.onLine?.(line);
    return play(run, line);
  };
  try {
    checkFixedPhrases();
    for (const line of linesFor(run)) {
      lines.push(line);
      await make(line);
    }
    if (!windingDown) return { lines };
    run.nextMishap = undefined;
    isWindingDown = true;
    for (const [number, words] of WINDING_DOWN.entries()) await make(`${number} ${words}`);
    for (const server of run.servers) checkNothingIsLeftOver(stage, server);
    return { lines };
  } catch (error) {
    if (!(error instanceof Breach)) throw Object.assign(error, { lines });
    return { lines, breach: Object.assign(error, { isWindingDown }) };
  } finally {
    await stage.close();
  }
}

export const replay = (lines, observer) => playRun(() => lines, observer);

/** Messages that leave together can arrive in any order, which also decides whether a range is restated. */
function saidIn(events) {
  const shown = events.filter(({ type }) => type === 'posted' || type === 'reply');
  const parts = shown.flatMap(({ channel, message }) =>
    partsOf(message.text)
      .filter((part) => !isRestatedMatch(part))
      .map((part) => channel + part + (message.file ?? '')),
  );
  return parts.sort().join('');
}

/** Resolves to a tally of what was played and a hash of all that the bot said, or to a breach and the moves before it. */
export async function simulate(seed, moves, { reached } = {}) {
  const tally = new Tally();
  const hash = createHash('sha256');
  const observer = {
    reached: reached ?? ((event) => tally.count(event)),
    show: (events) => hash.update(saidIn(events)),
  };
  for (let made = 0; made < moves; made += MOVES_IN_A_RUN) {
    const random = randomFrom(`${seed} from ${made}`);
    function* linesFor(run) {
      const next = chooser(random, run);
      const first = random.between(1, 89) * 10_000;
      for (let move = 0; move < Math.min(MOVES_IN_A_RUN, moves - made); move++) yield `${first + move} ${next()}`;
    }
    const { lines, breach } = await playRun(linesFor, observer);
    if (breach) return { tally, lines, breach };
  }
  return { tally, hash: hash.digest('hex').slice(0, 32) };
}

/** Takes moves away, in ever smaller runs, for as long as the same rule is still broken. */
export async function shrink({ lines, breach }, observer) {
  let least = { lines, breach };
  for (let size = Math.ceil(lines.length / 2); size >= 1; ) {
    const before = least.lines.length;
    for (let end = before; end > 0; end = Math.min(end - size, least.lines.length)) {
      const start = Math.max(0, end - size);
      const tried = await playRun(() => least.lines.toSpliced(start, end - start), observer, breach.isWindingDown);
      if (tried.breach?.what === breach.what) least = tried;
    }
    const isStillShrinking = size === 1 && least.lines.length < before;
    if (!isStillShrinking) size = size === 1 ? 0 : Math.ceil(Math.min(size, least.lines.length + 1) / 2);
  }
  return least;
}
