import { PermissionFlagsBits } from 'discord.js';
import type { FakeDiscord } from '../fake-discord/fake-discord.ts';
import type { Member } from '../fake-discord/member.ts';
import { InputError } from '../fake-discord/slash.ts';
import type { Guild, Interaction, Message, RoleChange, User } from '../fake-discord/world.ts';

export const KEPT_POSTS = 300;

const STEP_MS = 12 * 3_600_000;
const MOST_STEPS = 30;
const NARRATOR: User = { id: '0', username: 'Behind the scenes' };

/** Describes a role change. Discord would show it in the member list, but the demos have no such list. */
export const describeRoleChange = ({ user, role, isGiven }: RoleChange): string =>
  `${user.username} ${isGiven ? 'now has' : 'no longer has'} the role ${role.name}.`;

/** The time until noon in UTC on the next Monday, when the new week has begun in every time zone. */
export function msUntilMonday(now: number): number {
  const monday = new Date(now);
  monday.setUTCDate(monday.getUTCDate() + ((8 - monday.getUTCDay()) % 7 || 7));
  return monday.setUTCHours(12, 0, 0, 0) - now;
}

/** A message in a channel, with any edits applied. */
export interface Post {
  readonly message: Message;
  readonly author: User;
  readonly at: number;
  /** The interaction that this message replies to. It is not set for a follow-up. */
  readonly interaction?: Interaction;
  readonly isEdited?: boolean;
}

/** A session with the real bot running in it. */
export interface Demo {
  readonly session: Session;
  /** Resolves once the bot has answered all that was sent to it. */
  settle(): Promise<void>;
  /** Restarts the bot as if its store had been lost, and restored from a backup of this moment. */
  restore(): Promise<void>;
  stop(): Promise<void>;
}

/** One fake server, with its clock and its messages. The terminal demo and the playground both use this class. */
export class Session {
  readonly discord: FakeDiscord;
  readonly #guild: Guild;
  readonly #posts = new Map<string, Post>();
  #skippedMs = 0;

  constructor(discord: FakeDiscord) {
    this.discord = discord;
    discord.world.options.now = this.now;
    this.#guild = discord.addGuild();
    discord.addChannel(this.#guild);
    discord.addRole(this.#guild);
    discord.addBotRole(this.#guild);
    const staff = discord.addRole(this.#guild, {
      name: 'Staff',
      position: 2,
      permissions: PermissionFlagsBits.ManageRoles,
    });
    discord.addUser('alice', { isManager: true, isModerator: true, roles: [staff] });
    discord.addUser('bob');
    discord.addUser('carol', { isModerator: true });
    discord.on('roleChanged', (change) => {
      for (const channel of this.#guild.channels) {
        const message = { id: discord.world.nextId(), channel, content: describeRoleChange(change) };
        this.#keep({ message, author: NARRATOR, at: this.now() });
      }
    });
    discord.on('shown', ({ message, interaction, isEdit }) => {
      if (!message) return;
      // Discord names the command above its first answer only, and a follow-up may be about someone else.
      const answered = interaction?.isAcknowledged ? undefined : interaction;
      const earlier = this.#posts.get(message.id);
      if (earlier) this.#keep({ ...earlier, message, isEdited: true });
      else if (!isEdit) this.#keep({ message, interaction: answered, author: discord.world.bot, at: this.now() });
    });
  }

  readonly now = (): number => Date.now() + this.#skippedMs;

  /** Moves the clock on in steps, and lets the bot see each. It would take a day that it did not see for an outage. */
  async skip(spanMs: number, settle: () => Promise<void>): Promise<void> {
    const end = this.#skippedMs + spanMs;
    for (let step = 1; step < MOST_STEPS && this.#skippedMs + STEP_MS < end; step++) {
      this.#skippedMs += STEP_MS;
      await settle();
    }
    this.#skippedMs = end;
  }

  /** Drags a role above the bot's own, or back to the bottom. */
  moveRole(name: string, isAboveBot: boolean): void {
    const role = this.#guild.roles.find((candidate) => candidate.name === name);
    if (!role) throw new InputError(`There is no role named ${name}.`);
    this.discord.editRole(this.#guild, role, { position: isAboveBot ? 9 : 1 });
  }

  mute(username: string, isMuted: boolean): void {
    const user = this.#userNamed(username);
    if (!user) throw new InputError(`There is no member named ${username}.`);
    user.deniedHere = isMuted ? PermissionFlagsBits.SendMessages : 0n;
  }

  /** Returns the member in that channel. A user or channel that does not exist yet is created. */
  member(username: string, channelName: string): Member {
    const { discord } = this;
    const channel = [...this.#guild.channels].find(({ name }) => name === channelName);
    return discord.member(
      this.#userNamed(username) ?? discord.addUser(username),
      channel ?? discord.addChannel(this.#guild, { name: channelName }),
    );
  }

  /** Sends a slash command or a message. Throws an `InputError` where Discord's app would not send it. */
  send(member: Member, line: string): void {
    if (line.startsWith('/')) {
      member.slash(line);
      return;
    }
    if (member.user.deniedHere) throw new InputError(`${member.user.username} is muted, and cannot send messages.`);
    const content = line.replace(/@(\w+)/g, (typed, name: string) => {
      const user = this.#userNamed(name);
      return user ? `<@${user.id}>` : typed;
    });
    const { id } = member.type(content);
    this.#keep({ message: { id, channel: member.channel, content }, author: member.user, at: this.now() });
  }

  /** Returns the posts that the member can see in their channel, oldest first. */
  seenBy({ user, channel }: Member): Post[] {
    return [...this.#posts.values()].filter(
      ({ message }) => message.channel === channel && (message.onlyFor ?? user) === user,
    );
  }

  dismiss({ id, onlyFor }: Message): void {
    if (onlyFor) this.#posts.delete(id);
  }

  #keep(post: Post): void {
    this.#posts.set(post.message.id, post);
    const [oldest] = this.#posts.keys();
    if (oldest && this.#posts.size > KEPT_POSTS) this.#posts.delete(oldest);
  }

  #userNamed(name: string): User | undefined {
    return [...this.discord.world.users.values()].find(({ username }) => username === name);
  }
}
