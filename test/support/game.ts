import { join } from 'node:path';
import { PermissionFlagsBits } from 'discord.js';
import { expect, onTestFinished } from 'vitest';
import { UNHANDLED_ERROR } from '../../src/bot/tasks.ts';
import { launch } from '../../src/cli/launch.ts';
import { createLog } from '../../src/cli/log.ts';
import { readSettings } from '../../src/cli/settings.ts';
import { playerAt, startDiscord } from './discord.ts';
import { tempFolder } from './folder.ts';

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
export const SALT = '0123456789abcdef0123456789abcdef';

/** The real bot in this process, on real SQLite, with a clock and dice that the test sets. */
export async function startGame({ env = {}, at = '2026-03-04T12:00:00Z', ...options } = {}) {
  const folder = tempFolder();
  const table = await startDiscord({ now: () => Date.parse(at), ...options });
  const { discord } = table;
  const game = Object.assign(table, {
    file: join(folder, 'game.sqlite'),
    now: Date.parse(at),
    /** The next draws. Without any, the top of the range is drawn. */
    draws: [],
    log: '',
    running: undefined,

    async start() {
      const settings = readSettings({
        DISCORD_TOKEN: discord.world.token,
        DISCORD_API_URL: discord.apiUrl,
        DATABASE_URL: `sqlite://${game.file}`,
        BACKUP_MINUTES: '0',
        ...env,
      });
      game.running = await launch(settings, {
        log: createLog({ write: (line) => (game.log += line) }),
        now: () => game.now,
        dice: { pick: ({ high }) => game.draws.shift() ?? high, salt: () => SALT },
      });
      await game.skip(0);
    },

    async restart(meanwhile) {
      await game.running.stop();
      await meanwhile?.();
      await game.start();
    },

    async settle() {
      await discord.gateway.flush();
      await game.running.bot.idle();
    },

    /** All that the bot shows in answer to some moves. */
    async during(moves) {
      const from = table.shown.length;
      await moves();
      await game.settle();
      const shown = table.shown.slice(from);
      // Silence proves nothing of a bot that has crashed.
      if (shown.length === 0) expect(game.log).not.toContain(UNHANDLED_ERROR);
      return shown;
    },

    /** Moves the clock on, and resolves to what the bot announces. */
    skip: (ms) =>
      game.during(() => {
        game.now += ms;
        return game.running.bot.scheduler.tick();
      }),

    /** Moves the clock on a day at a time, so that the bot is connected on each. */
    async passDays(days) {
      const shown = [];
      for (let day = 0; day < days; day++) shown.push(...(await game.skip(DAY)));
      return shown;
    },

    player(name, { channel = table.channel, ...fields } = {}) {
      return playerAt(table, discord.addUser(name, fields), channel, async (move) => {
        // An invitation that is answered first loses its buttons.
        const answers = (await game.during(move)).filter(
          ({ isEdit, text }) => !(isEdit && text.includes('challenges')),
        );
        expect(answers.length, 'one move was answered more than once').toBeLessThan(2);
        if (answers.length === 0) expect(game.running.bot.isConnected, 'the bot was not listening').toBe(true);
        return answers[0];
      });
    },

    /** Moves the clock on with the bot listening, but before the tick that would notice. */
    async passUnnoticed(ms) {
      const { scheduler } = game.running.bot;
      scheduler.stop();
      game.now += ms;
      game.discord.gateway.dispatch(game.guild, 'TYPING_START', { channel_id: '1' });
      await discord.gateway.flush();
      await scheduler.tick();
    },

    /** Holds up the post that `first` causes until all of `others` wait behind it. Resolves to all that is shown. */
    behindAPost(first, others) {
      discord.fault = async () => {
        discord.fault = undefined;
        others();
        await discord.gateway.flush();
        await game.running.bot.handled();
      };
      return game.during(first);
    },

    /** Wins a round, such as "easy" or "custom max:50", on the given guess. */
    async win(player, mode, guesses = 1) {
      const low = mode === 'oneshot' ? 10 : 1;
      game.draws.push(low + guesses - 1);
      let answer = await player.slash(`/guess start ${mode}`);
      for (let guess = 0; guess < guesses; guess++) answer = await player.slash(`/guess number ${low + guess}`);
      expect(answer.text).toContain('🎉');
      return answer;
    },
  });
  discord.world.options.now = () => game.now;
  onTestFinished(() => game.running?.stop());
  await game.start();
  return game;
}

/** With a role named Winner, which both the bot and the admin may give. */
export async function startGameWithRoles(options) {
  const game = await startGame(options);
  const { discord, guild } = game;
  discord.addBotRole(guild, 5);
  const roles = [discord.addRole(guild, { name: 'Staff', position: 3, permissions: PermissionFlagsBits.ManageRoles })];
  return {
    game,
    role: discord.addRole(guild),
    admin: game.player('admin', { isManager: true, isModerator: true, roles }),
  };
}

/** Wins today's daily at the first guess, and resolves to the answer's text. */
export async function winDaily(player) {
  const [, high] = /–(\d+)/.exec((await player.slash('/guess daily')).text);
  return (await player.slash(`/guess number ${high}`)).text;
}
