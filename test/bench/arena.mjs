import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { COMMANDS } from '../../dist/commands/index.js';
import { definitionOf } from '../../dist/src/bot/inbox/command.js';
import { FakeDiscord } from '../../dist/src/fake-discord/fake-discord.js';

const ENTRIES = {
  guessbot: new URL('../../dist/src/cli/main.js', import.meta.url),
  baseline: new URL('./baseline.mjs', import.meta.url),
};
const ANSWER_TIMEOUT_MS = 60_000;

export const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)];

export async function inTempFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'guessbot-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Runs `measure` on one bot, in a process of its own, against a fake Discord with one channel in each server. */
export function inArena(bot, { servers, waitsForReady = true, env, prepare, ...options }, measure) {
  return inTempFolder(async (cwd) => {
    const discord = await FakeDiscord.start(options);
    discord.world.commands = COMMANDS.map((command) => ({ ...definitionOf(command), id: discord.world.nextId() }));
    const channels = Array.from({ length: servers }, () => discord.addChannel(discord.addGuild()));
    await prepare?.({ discord, channels, cwd });
    const child = fork(ENTRIES[bot], ['start'], {
      cwd,
      env: { DISCORD_TOKEN: discord.world.token, DISCORD_API_URL: discord.apiUrl, ...env },
      execArgv: ['--expose-gc', '--import', new URL('./probe.mjs', import.meta.url).href],
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    });
    const exited = once(child, 'exit');
    try {
      await new Promise((resolve, reject) => {
        if (!waitsForReady) resolve();
        child.stdout.on('data', (text) => String(text).includes('Ready') && resolve());
        child.once('exit', () => reject(new Error(`${bot} did not start`)));
      });
      return await measure(Object.assign(arenaOf(discord, channels, child), { cwd }));
    } finally {
      child.kill('SIGKILL');
      await exited;
      discord.close();
    }
  });
}

function arenaOf(discord, channels, child) {
  const waiting = new Map();
  const arena = { discord, channels, limited: 0 };
  discord.on('answered', ({ status }) => (arena.limited += status === 429));
  discord.on('shown', ({ message, interaction }) => {
    waiting.get(interaction?.id)?.();
    if (!message) return;
    for (const [, userId] of message.content.matchAll(/^<@(\d+)>/gm)) waiting.get(userId)?.();
    if (!arena.isRacing) return;
    const lows = [...message.content.replaceAll(',', '').matchAll(/(\d+)–\d/g)].map(([, low]) => Number(low));
    for (const [id, answered] of waiting) if (typeof id === 'number' && id < Math.max(...lows)) answered();
  });
  const answerTo = (id) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error('a move was never answered')), ANSWER_TIMEOUT_MS);
      waiting.set(id, () => {
        waiting.delete(id);
        clearTimeout(timer);
        resolve();
      });
    });

  arena.player = (channel, fields) => {
    const member = discord.member(discord.addUser('player', fields), channel);
    return {
      slash: (line) => answerTo(member.slash(line).id),
      /** Guesses count up, so any range that starts above this one accounts for it. */
      sayInRace(guess) {
        arena.isRacing = true;
        member.type(String(guess));
        return answerTo(guess);
      },
      say(guess) {
        member.type(String(guess));
        return answerTo(member.user.id);
      },
    };
  };
  arena.setClock = (at) => child.send({ aheadMs: at - Date.now() });
  arena.usage = async (collect = false) => {
    child.send({ collect });
    return (await once(child, 'message'))[0];
  };
  return arena;
}
