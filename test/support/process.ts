import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { playerAt, startDiscord } from './discord.ts';
import { tempFolder } from './folder.ts';

const BIN = fileURLToPath(new URL('../../dist/src/cli/main.js', import.meta.url));

/** The built bin, or another entry, as a process of its own, in an empty folder, pointed at a stand-in. */
export async function startHost(options, entry = BIN) {
  const folder = tempFolder();
  const table = await startDiscord(options);
  const { discord } = table;
  const host = Object.assign(table, {
    folder,
    /** A command that each process is run through. */
    prefix: [],

    spawn(args, env = {}, input = '') {
      const [command, ...rest] = [...host.prefix, process.execPath, entry, ...args];
      const child = spawn(command, rest, {
        cwd: folder,
        env: { PATH: process.env.PATH, DISCORD_TOKEN: discord.world.token, DISCORD_API_URL: discord.apiUrl, ...env },
      });
      child.stdin.end(input);
      const run = { output: '', code: undefined, pid: child.pid };
      for (const stream of [child.stdout, child.stderr]) {
        stream.setEncoding('utf8').on('data', (text) => (run.output += text));
      }
      run.exited = once(child, 'close').then(([code, signal]) => Object.assign(run, { code: code ?? signal }));
      run.kill = (signal = 'SIGKILL') => {
        child.kill(signal);
        return run.exited;
      };
      onTestFinished(() => run.kill());
      return run;
    },

    run: (args, env, input) => host.spawn(args, env, input).exited,

    async start(env) {
      const bot = host.spawn(['start'], env);
      await expect.poll(() => bot.output).toContain('"Ready"');
      return bot;
    },

    player: (name, channel = table.channel) =>
      playerAt(table, discord.addUser(name), channel, async (move) => {
        const shown = once(discord, 'shown');
        move();
        await shown;
        return table.shown.at(-1);
      }),
  });
  return host;
}

/** Wins a custom round by halving, for a bot whose dice are its own. */
export async function winByHalving(player, max) {
  let answer = await player.slash(`/guess start custom max:${max}`);
  while (!answer.text.includes('Score')) {
    const [, low, high] = /(\d+)–(\d+)/.exec(answer.text.replaceAll(',', ''));
    answer = await player.slash(`/guess number ${(Number(low) + Number(high)) >> 1}`);
  }
  return Number(/Score: ([\d,]+)/.exec(answer.text)[1].replaceAll(',', ''));
}
