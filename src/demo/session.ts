import { ComponentType } from 'discord.js';
import { buttonOn, componentsOn, type Member } from './stand-in/member.ts';
import { InputError } from './stand-in/slash.ts';
import type { StandIn } from './stand-in/stand-in.ts';
import type { Channel, Message, Shown, User } from './stand-in/world.ts';

export const HELP = `Type as a member would: /guess start hard, then 50. /guess help lists the games.
  :press LABEL  press a button, such as :press quit
  :pick VALUE   choose from a menu
  :as NAME      be another member (alice manages the server, and bob is here too)
  :in CHANNEL   go to another channel
  :skip TIME    move the clock on, such as 90s, 10m, 2h or 1d
  :exit         leave, as does Ctrl+D`;

const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** One person at a keyboard, who can be any member of one server. */
export class Session {
  readonly #discord: StandIn;
  readonly #messages = new Map<string, Message>();
  #member: Member;
  #form: Shown | undefined;
  #skippedMs = 0;

  constructor(discord: StandIn) {
    this.#discord = discord;
    const channel = discord.addChannel(discord.addGuild());
    this.#member = discord.member(discord.addUser('alice', { isManager: true }), channel);
    discord.addUser('bob');
    discord.on('shown', (shown) => {
      if (shown.message) this.#messages.set(shown.message.id, shown.message);
      if (shown.modal) this.#form = shown;
    });
  }

  readonly now = (): number => Date.now() + this.#skippedMs;

  get prompt(): string {
    const { user, channel } = this.#member;
    return `${user.username}${channel.name === 'games' ? '' : ` #${channel.name}`}${this.#form ? ' (form)' : ''}> `;
  }

  /** Carries out a line. Throws an `InputError` where it makes no sense. */
  take(line: string): void {
    const form = this.#form;
    this.#form = undefined;
    const [, word, rest = ''] = /^:([a-z]+)(?:\s+(.*))?$/.exec(line) ?? [];
    if (word) this.#control(word, rest);
    else if (line.startsWith('/')) this.#member.slash(line);
    else if (form) this.#member.submit(form, line);
    else if (line) this.#member.type(line.replace(/@(\w+)/g, (typed, name) => this.#mention(name) ?? typed));
  }

  #control(word: string, rest: string): void {
    const member = this.#member;
    const hasMenu = (message: Message): boolean =>
      componentsOn(message).some(({ type }) => type === ComponentType.StringSelect);
    const [, amount, unit = ''] = /^(\d{1,4}) ?([smhd])$/.exec(rest) ?? [];
    if (!rest) throw new InputError(HELP);
    if (word === 'press')
      member.press(
        this.#newest((message) => !!buttonOn(message, rest), `"${rest}" button`),
        rest,
      );
    else if (word === 'pick') member.pick(this.#newest(hasMenu, 'menu'), rest.toLowerCase());
    else if (word === 'as') this.#member = this.#discord.member(this.#user(rest.replace(/^@/, '')), member.channel);
    else if (word === 'in') this.#member = this.#discord.member(member.user, this.#channel(rest.replace(/^#/, '')));
    else if (word === 'skip' && amount) this.#skippedMs += Number(amount) * (UNIT_MS[unit] ?? 0);
    else throw new InputError(HELP);
  }

  #newest(has: (message: Message) => boolean, what: string): Message {
    const { user, channel } = this.#member;
    const isVisible = (message: Message): boolean => message.channel === channel && (message.onlyFor ?? user) === user;
    const message = [...this.#messages.values()].findLast((candidate) => isVisible(candidate) && has(candidate));
    if (!message) throw new InputError(`No message that ${user.username} can see here has a ${what}.`);
    return message;
  }

  #knownUser(name: string): User | undefined {
    return [...this.#discord.world.users.values()].find(({ username }) => username === name);
  }

  #mention(name: string): string | undefined {
    const user = this.#knownUser(name);
    return user && `<@${user.id}>`;
  }

  #user(name: string): User {
    return this.#knownUser(name) ?? this.#discord.addUser(name);
  }

  #channel(name: string): Channel {
    const known = [...this.#discord.world.channels.values()].find((channel) => channel.name === name);
    return known ?? this.#discord.addChannel(this.#member.channel.guild, { name });
  }
}
