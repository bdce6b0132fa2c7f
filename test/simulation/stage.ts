import { PermissionFlagsBits } from 'discord.js';
import { COMMANDS } from '../../commands/index.ts';
import { Bot } from '../../src/bot/bot.ts';
import { FakeDiscord } from '../../src/fake-discord/fake-discord.ts';
import { backupText, readBackup, restoreInto } from '../../src/store/backup.ts';
import { Store } from '../../src/store/store.ts';
import { memoryBackend } from './memory-backend.ts';
import { randomFrom } from './random.ts';
import { readMessage } from './reading.ts';
import { recordIn, savedIn } from './saved.ts';
import { Troubles } from './troubles.ts';

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
export const ROUND_TIMEOUT_MS = 10 * MINUTE;
/** A Thursday, three days before New York's clocks go forward. */
export const FIRST_MOMENT = Date.parse('2026-03-05T12:00:00Z');

export const MEMBERS = ['alice', 'bob', 'carol', 'dave', 'mod', 'admin'];
export const CHANNELS = ['#games', '#lobby', '#events'];
export const ROLES = ['Crown', 'Prize'];

const KEPT_MESSAGES = 200;

/** One server on the stand-in, with the real bot in it. Nothing in it waits for real time. */
export class Stage {
  now = FIRST_MOMENT;
  dice = randomFrom(0);
  backend = memoryBackend();
  troubles = new Troubles(this);
  /** Members, channels and roles, by name. */
  named = new Map();
  /** The newest messages by id, as they now stand. */
  messages = new Map();
  /** The form that each member opened last. */
  forms = new Map();
  /** A typed number that Discord has yet to deliver. */
  heldUp;
  #names = new Map();
  #elapsedMs = 0;
  #shown = [];
  #complaints = [];
  #records = new Map();
  #saved;
  #wasSlow = false;

  static async open() {
    const stage = new Stage();
    const discord = await FakeDiscord.start({
      now: () => stage.now,
      heartbeatMs: 2 ** 31 - 1,
      acknowledgeWithinMs: HOUR,
    });
    stage.#furnish(discord);
    await stage.startBot();
    stage.takeStep();
    return stage;
  }

  async close() {
    this.troubles.mendAll();
    await this.bot.stop();
    this.discord.close();
  }

  async startBot() {
    const { world, apiUrl } = this.discord;
    this.bot = new Bot({
      credentials: { token: world.token, apiUrl },
      application: { id: world.bot.id, hasMessageContent: true },
      shards: { count: 1, ids: [0] },
      commands: COMMANDS,
      deps: {
        store: await Store.open(this.backend),
        now: () => this.now,
        dice: { pick: ({ low, high }) => this.dice.between(low, high), salt: () => this.dice.salt() },
        roundTimeoutMs: ROUND_TIMEOUT_MS,
      },
      monitor: {
        info() {},
        count() {},
        warn: (message, error) => error && !error.status && this.#complaints.push(`${message}: ${error.stack}`),
      },
      timers: {
        elapsedMs: () => this.#elapsedMs,
        sleepUntil: async (elapsedMs) => {
          this.#elapsedMs = Math.max(this.#elapsedMs, elapsedMs);
        },
        repeat: () => () => {},
      },
    });
    this.troubles.forgetMutes();
    await this.bot.connect();
  }

  /** Moves the data to a new store by way of a backup. */
  async restoreBackup() {
    let text = '';
    for await (const chunk of backupText(this.backend, () => {})) text += chunk;
    this.backend = memoryBackend();
    await restoreInto(
      this.backend,
      readBackup(text.split('\n'), () => {}),
      this.now,
    );
  }

  /** Resolves once the bot has done all that it can about what was sent to it. */
  async settle() {
    await this.discord.gateway.flush();
    await (this.troubles.isSlow ? this.bot.handled() : this.bot.idle());
  }

  async tick() {
    this.#elapsedMs += SECOND;
    await this.bot.scheduler.tick();
    await (this.troubles.isSlow ? this.bot.handled() : this.bot.idle());
  }

  /** All that has happened since the last step. */
  takeStep(facts) {
    const before = this.#saved;
    this.#saved = savedIn(this.#readRecords());
    // Channels are posted to side by side, so only the order within each one means anything.
    const shown = this.#shown.splice(0).sort((a, b) => a.channel.localeCompare(b.channel));
    const wasSlow = this.#wasSlow;
    this.#wasSlow = this.troubles.isSlow;
    return {
      ...facts,
      wasSlow,
      now: this.now,
      before,
      after: this.#saved,
      shown,
      complaints: this.#complaints.splice(0),
    };
  }

  get saved() {
    return this.#saved;
  }

  nameOf(id) {
    return this.#names.get(id);
  }

  /** Puts names in the place of ids, so that the model and its reader need know no others. */
  withNames = (text) => text.replace(/\d{17,}/g, (id) => this.#names.get(id) ?? id);

  addChannel(name) {
    const old = this.named.get(name);
    this.#records.clear();
    if (old) this.#names.set(old.id, `${name}-that-was`);
    this.#name(name, this.discord.addChannel(this.guild, { name: name.slice(1) }));
  }

  /** Only the rows that have changed are read afresh. */
  #readRecords() {
    const rows = [...this.backend.rows].filter(([key]) => key.includes(':'));
    const recordAt = (key, json) =>
      this.#records.get(key)?.json === json ? this.#records.get(key) : recordIn(key, json, this.withNames);
    this.#records = new Map(rows.map(([key, json]) => [key, recordAt(key, json)]));
    return [...this.#records.values()];
  }

  #name(name, thing) {
    this.named.set(name, thing);
    this.#names.set(thing.id, name);
  }

  #furnish(discord) {
    this.discord = discord;
    this.guild = discord.addGuild();
    discord.addBotRole(this.guild);
    const staff = discord.addRole(this.guild, { position: 3, permissions: PermissionFlagsBits.ManageRoles });
    const rights = { mod: { isModerator: true, roles: [staff] }, admin: { isManager: true, roles: [staff] } };
    for (const name of MEMBERS) this.#name(name, discord.addUser(name, rights[name]));
    for (const name of ROLES) this.#name(name, discord.addRole(this.guild, { name }));
    for (const name of CHANNELS) this.addChannel(name);

    discord.fault = this.troubles.faultFor;
    discord.on('shown', (shown) => this.#onShown(shown));
    discord.on('refused', (reason) => {
      // The bot cannot know these without asking.
      if (!/Already acknowledged|Unknown Member/.test(reason)) this.#complaints.push(`Discord refused: ${reason}`);
    });
  }

  #onShown(shown) {
    const { message, modal, interaction } = shown;
    this.#shown.push(readMessage(shown, this.withNames));
    if (modal) this.forms.set(interaction.user.username, shown);
    if (message) this.messages.set(message.id, message);
    if (this.messages.size > KEPT_MESSAGES) this.messages.delete(this.messages.keys().next().value);
  }
}
