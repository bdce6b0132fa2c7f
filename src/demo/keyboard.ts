import { ComponentType } from 'discord.js';
import { buttonOn, componentsOn, type Member } from '../fake-discord/member.ts';
import { InputError } from '../fake-discord/slash.ts';
import type { Message, Shown } from '../fake-discord/world.ts';
import { type Demo, msUntilMonday, type Session } from './session.ts';

export const HELP = `Type as a member would: /guess start hard, then 50. /guess help lists the games.
  :press LABEL  press a button, such as :press quit
  :pick VALUE   choose from a menu
  :as NAME      be another member (alice manages the server, carol moderates, and bob just plays)
  :in CHANNEL   go to another channel
  :raise ROLE   drag a role above the bot's, so that it cannot be given; :lower ROLE undoes that
  :mute NAME    take away a member's permission to send messages; :unmute NAME undoes that
  :skip TIME    move the clock on, such as 90s, 10m, 2h, 1d or monday
  :restore      restart the bot from a backup of this moment
  :exit         leave, as does Ctrl+D`;

const UNIT_MS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** Turns lines typed in the terminal into members' actions. The user can switch between members. */
export class Keyboard {
  readonly #session: Session;
  readonly #demo: Omit<Demo, 'session'>;
  #member: Member;
  #form: Shown | undefined;

  constructor({ session, ...demo }: Demo) {
    this.#demo = demo;
    this.#session = session;
    this.#member = session.member('alice', 'games');
    session.discord.on('shown', (shown) => {
      if (shown.modal) this.#form = shown;
    });
  }

  get prompt(): string {
    const { user, channel } = this.#member;
    return `${user.username}${channel.name === 'games' ? '' : ` #${channel.name}`}${this.#form ? ' (form)' : ''}> `;
  }

  /** Runs one typed line. Throws an `InputError` if the line is not valid. */
  async runLine(line: string): Promise<void> {
    const form = this.#form;
    this.#form = undefined;
    const [, word, rest = ''] = /^:([a-z]+)(?:\s+(.*))?$/.exec(line) ?? [];
    if (word) await this.#control(word, rest);
    else if (form && !line.startsWith('/')) this.#member.submit(form, line);
    else if (line) this.#session.send(this.#member, line);
  }

  async #control(word: string, rest: string): Promise<void> {
    const member = this.#member;
    const hasMenu = (message: Message): boolean =>
      componentsOn(message).some(({ type }) => type === ComponentType.StringSelect);
    const [, amount, unit = ''] = /^(\d{1,4}) ?([smhd])$/.exec(rest) ?? [];
    if (word === 'restore') return this.#demo.restore();
    if (!rest) throw new InputError(HELP);
    if (word === 'press')
      member.press(
        this.#newest((message) => !!buttonOn(message, rest), `"${rest}" button`),
        rest,
      );
    else if (word === 'pick') member.pick(this.#newest(hasMenu, 'menu'), rest.toLowerCase());
    else if (word === 'as') this.#member = this.#session.member(rest.replace(/^@/, ''), member.channel.name);
    else if (word === 'in') this.#member = this.#session.member(member.user.username, rest.replace(/^#/, ''));
    else if (word === 'raise' || word === 'lower') this.#session.moveRole(rest.replace(/^@/, ''), word === 'raise');
    else if (word === 'mute' || word === 'unmute') this.#session.mute(rest.replace(/^@/, ''), word === 'mute');
    else if (word === 'skip' && amount)
      await this.#session.skip(Number(amount) * (UNIT_MS[unit] ?? 0), this.#demo.settle);
    else if (word === 'skip' && /^monday$/i.test(rest))
      await this.#session.skip(msUntilMonday(this.#session.now()), this.#demo.settle);
    else throw new InputError(HELP);
  }

  #newest(has: (message: Message) => boolean, what: string): Message {
    const { user } = this.#member;
    const message = this.#session.seenBy(this.#member).findLast((post) => has(post.message))?.message;
    if (!message) throw new InputError(`No message that ${user.username} can see here has a ${what}.`);
    return message;
  }
}
