import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { replay, shrink, simulate } from './simulate.ts';

const USAGE = 'Usage: npm run simulate -- [--seed N] [--moves N], or --replay FILE with a move on each line';

function print(events) {
  for (const { type, channel, message } of events) {
    if (type !== 'posted' && type !== 'reply') continue;
    const labels = message.buttons.map(({ label }) => ` [${label}]`).join('');
    console.log(
      `    ${channel}${message.isPrivate ? ', in private' : ''}: ${message.text.replaceAll('\n', '\n        ')}${labels}`,
    );
  }
}

async function replayFile(file) {
  const lines = readFileSync(file, 'utf8')
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const { breach } = await replay(lines, { onLine: console.log, show: print });
  console.log(breach ? `Broken: ${breach.message}` : 'No rule was broken.');
  return breach ? 1 : 0;
}

async function run(seed, moves) {
  const result = await simulate(seed, moves);
  if (!result.breach) {
    console.log(`seed ${seed}, ${moves} moves: ${result.tally}; hash ${result.hash}`);
    return 0;
  }
  console.log(`Seed ${seed} broke a rule: ${result.breach.message}\n\nShrinking ${result.lines.length} moves…`);
  const { lines, breach } = await shrink(result);
  console.log(`\n${lines.join('\n')}\n\nBroken: ${breach.message}`);
  console.log('To see what the bot says, save those moves to a file, and run: npm run simulate -- --replay FILE');
  return 1;
}

async function main() {
  const text = { type: 'string' };
  const {
    seed = '1',
    moves = '5000',
    replay,
  } = parseArgs({ options: { seed: text, moves: text, replay: text } }).values;
  if (!/^\d+$/.test(seed) || !/^[1-9]\d*$/.test(moves))
    throw new SyntaxError('The seed and the moves must be whole numbers.');
  return replay ? replayFile(replay) : run(Number(seed), Number(moves));
}

const exitCode = await main().catch((error) => {
  // Node's own errors, such as those of an unknown option or a missing file, have a code.
  if (!(error instanceof SyntaxError || error.code)) throw error;
  console.error(`${error.message}\n${USAGE}`);
  return 2;
});
process.stdout.write('', () => process.exit(exitCode));
