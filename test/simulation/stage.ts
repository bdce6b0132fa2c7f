import { setImmediate as nextTurn } from 'node:timers/promises';
import { PermissionFlagsBits } from 'discord.js';
import { COMMANDS } from '../../commands/index.ts';
import { Bot } from '../../src/bot/bot.ts';
import { UNHANDLED_ERROR } from '../../src/bot/tasks.ts';
import { FakeDiscord } from '../../src/fake-discord/fake-discord.ts';
import { backupText, readBackup, restoreInto } from '../../src/store/backup.ts';
import { Store } from '../../src/store/store.ts';
import { must } from './checks/breach.ts';
import { DiscordFaults } from './faults/discord.ts';
import { FaultyBackend } from './faults/store.ts';
import { randomFrom } from './random.ts';
import { Recorder } from './recorder.ts';
import { FIRST_MOMENT, HOUR, MINUTE, SECOND } from './time.ts';

export const MEMBERS = ['alice', 'bob', 'carol', 'dave', 'mod', 'admin'];
/** A member who never plays, and so can always ask how a race stands. */
export const WATCHER = 'watcher';

export const SERVERS = [
  { channels: ['#games', '#lobby', '#events'], roles: ['Crown', 'Prize'] },
  { channels: ['#elsewhere'], roles: ['Trophy'] },
];

/** The real bot on a fake Discord with two servers. Nothing here waits for real time. */
export class Stage {
  now = FIRST_MOMENT;
  dice = randomFrom(0);
  backend = new FaultyBackend();
  faults = new DiscordFaults();
  /** Members, channels and roles, by the name that moves use. */
  named = new Map();
  /** What the dice gave each game, by its kind and id. This is all that the model takes from the bot. */
  secrets = new Map();
  #names = new Map();
  #elapsedMs = 0;

  static async open() {
    const stage = new Stage();
    const options = { now: () => stage.now, heartbeatMs: 2 ** 31 - 1, acknowledgeWithinMs: HOUR };
    stage.discord = await FakeDiscord.start(options);
    stage.recorder = new Recorder(stage);
    stage.#addServers();
    await stage.startBot();
    return stage;
  }

  async close() {
    this.faults.recover();
    this.faults.isBotDead = true;
    await this.bot.stop();
    this.discord.close();
  }

  async startBot() {
    const { world, apiUrl, gateway } = this.discord;
    const store = await Store.open(this.backend, undefined, this.backend.timeLimit);
    this.#watchSecrets(store);
    this.bot = new Bot({
      credentials: { token: world.token, apiUrl },
      application: { id: world.bot.id, hasMessageContent: true },
      shards: { count: 1, ids: [0] },
      commands: COMMANDS,
      deps: {
        store,
        now: () => this.now,
        dice: { pick: ({ low, high }) => this.dice.between(low, high), salt: () => this.dice.salt() },
        roundTimeoutMs: 10 * MINUTE,
      },
      monitor: {
        info() {},
        count() {},
        warn: (message, error) => {
          if (message === UNHANDLED_ERROR || (error instanceof TypeError && !message.includes('GUILD_ROLE_CREATE')))
            this.recorder.complain(error.stack);
        },
      },
      timers: {
        elapsedMs: () => this.#elapsedMs,
        sleepUntil: async () => {},
        timeout: () => (gateway.isSilent ? AbortSignal.abort() : new AbortController().signal),
        repeat: () => () => {},
      },
    });
    await this.bot.connect();
  }

  /** Moves the data to a new store by way of a backup. */
  async restoreBackup() {
    const ignoreProgress = () => {};
    let text = '';
    for await (const chunk of backupText(this.backend, { begunAt: 0, warn: console.error })) text += chunk;
    this.backend = new FaultyBackend();
    await restoreInto(this.backend, readBackup(text.split('\n'), ignoreProgress));
  }

  /** Resolves once the bot has received all that was sent to it, and has begun any write that this causes. */
  async deliver() {
    await this.discord.gateway.flush();
    await nextTurn();
  }

  /** Resolves once the bot has done all that it can about what was sent to it. */
  async settle() {
    await this.discord.gateway.flush();
    await this.#finishWork();
  }

  async tick() {
    this.#elapsedMs += SECOND;
    await this.bot.scheduler.tick();
    await this.#finishWork();
  }

  /** Lets the event loop run until something that needs no simulated time has happened. */
  async until(condition, what) {
    const startedAt = performance.now();
    while (!condition()) {
      must(performance.now() - startedAt < 30 * SECOND, `this never happened: ${what}`);
      await nextTurn();
    }
  }

  nameOf = (id) => this.#names.get(id);

  /** Puts names in the place of ids, so that the model needs no ids but those of games. */
  withNames = (text) => text.replace(/\d{17,}/g, (id) => this.#names.get(id) ?? id);

  addChannel(guild, name) {
    return this.#name(name, this.discord.addChannel(guild, { name: name.slice(1) }));
  }

  addRole(guild, name) {
    return this.#name(name, this.discord.addRole(guild, { name }));
  }

  async #finishWork() {
    if (!this.faults.isSlow) return this.bot.idle();
    await this.bot.handled();
    await nextTurn();
    // The posts that will hang must have left before the next move, or what they hold would depend on timing.
    const channels = [...this.discord.world.channels.keys()];
    const hasLeft = (id) => !this.bot.isPostingIn(id) || this.recorder.hasOpenPost(id);
    await this.until(() => channels.every(hasLeft), 'a post reached Discord');
  }

  /** A channel or role that replaces a deleted one is known to the model by a new name, such as "#lobby2". */
  #name(name, thing) {
    const earlier = [...this.#names.values()].filter((other) => other.replace(/\d+$/, '') === name).length;
    this.named.set(name, thing);
    this.#names.set(thing.id, earlier > 0 ? `${name}${earlier + 1}` : name);
    return thing;
  }

  #addServers() {
    const { discord } = this;
    const staffRoles = [];
    this.guilds = SERVERS.map(({ channels, roles }) => {
      const guild = discord.addGuild();
      discord.addBotRole(guild);
      staffRoles.push(discord.addRole(guild, { position: 3, permissions: PermissionFlagsBits.ManageRoles }));
      for (const name of roles) this.addRole(guild, name);
      for (const name of channels) this.addChannel(guild, name);
      return guild;
    });
    // Discord shows the staff's commands to bob and to the admin too, so that the bot's own checks are tried.
    const rights = {
      mod: { isModerator: true, roles: staffRoles },
      admin: { isManager: true, roles: staffRoles, seesAllCommands: true },
      bob: { seesAllCommands: true },
    };
    for (const name of [...MEMBERS, WATCHER]) this.#name(name, discord.addUser(name, rights[name]));
  }

  /** Notes each new game's dice as its transaction ends, because the game may be over before anything is written. */
  #watchSecrets(store) {
    const transact = store.transact.bind(store);
    const watched = (work) => async (tx) => {
      const result = await work(tx);
      for (const game of tx.edits.values()) if (game?.salt) this.#noteSecrets(game);
      return result;
    };
    store.transact = (guildId, work, plan) => transact(guildId, watched(work), plan);
  }

  #noteSecrets({ kind, id, salt, secret, secrets, lieAt, turn, rules }) {
    const key = `${kind} ${this.withNames(id)}`;
    if (this.secrets.get(key)?.salt === salt) return;
    const dailyRange = rules?.mode === 'daily' ? rules.range : undefined;
    this.secrets.set(key, { salt, secret, secrets, lieAt, firstTurn: this.nameOf(turn), dailyRange });
  }
}
