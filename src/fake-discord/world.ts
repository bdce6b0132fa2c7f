import {
  type APIActionRowComponent,
  type APIApplicationCommand,
  type APIComponentInMessageActionRow,
  type APIEmbed,
  type APIModalInteractionResponseCallbackData,
  PermissionFlagsBits as Can,
  ChannelType,
  SnowflakeUtil,
} from 'discord.js';
import { LRUCache } from 'lru-cache';

/** How many interactions, and how many nonces, are remembered. A benchmark has far fewer in flight. */
export const CACHE_SIZE = 20_000;

export const OWNER_ID = '1000000000000000002';

const DEFAULT_PERMISSIONS =
  Can.ViewChannel |
  Can.SendMessages |
  Can.SendMessagesInThreads |
  Can.EmbedLinks |
  Can.AttachFiles |
  Can.Connect |
  Can.ReadMessageHistory |
  Can.UseApplicationCommands;

export interface Options {
  messageContent: boolean;
  /** Whether Discord's rate limits are modelled. */
  rateLimits: boolean;
  roundTripMs: number;
  acknowledgeWithinMs: number;
  shards: number;
  /** How many shards may log in every five seconds. */
  loginsAtOnce: number;
  heartbeatMs: number;
  /** The clock that supplies the timestamp in each snowflake id. */
  now: () => number;
}

export interface User {
  readonly id: string;
  readonly username: string;
  nick?: string;
  bot?: boolean;
  hasLeft?: boolean;
  isManager?: boolean;
  isModerator?: boolean;
  /** An admin has opened every command to this member, in the server's settings for integrations. */
  seesAllCommands?: boolean;
  roles?: Role[];
  /** Extra permissions that the member has in the channel, but not in the whole server. */
  allowedHere?: bigint;
  /** Permissions that the member lacks in the channel. */
  deniedHere?: bigint;
  /** The language of the member's app. It defaults to the server's locale. */
  locale?: string;
}

export interface Role {
  readonly id: string;
  readonly name: string;
  position: number;
  permissions: bigint;
  readonly managed?: boolean;
  /** Names the bot whose own role this is. */
  readonly tags?: { readonly bot_id: string };
}

export interface Guild {
  readonly id: string;
  readonly locale: string;
  /** Every role except @everyone. */
  readonly roles: Role[];
  readonly channels: Set<Channel>;
  botRole?: Role;
  isBotTimedOut?: boolean;
  /** Commands that were registered for this server alone. */
  commands?: APIApplicationCommand[];
}

export interface Channel {
  readonly id: string;
  readonly name: string;
  readonly guild: Guild;
  /** Set for a thread, which takes its parent's permissions. */
  readonly parent?: Channel;
  /** The default is a text channel, or a public thread if `parent` is set. */
  readonly type?: ChannelType;
  /** Whether the bot is a member, which matters in a private thread. */
  hasBot?: boolean;
  /** Nobody may post in a locked thread. */
  readonly isLocked?: boolean;
  /** The permissions that the bot is denied here. */
  denied: bigint;
  /** A permission overwrite that gives one role extra permissions in this channel. */
  readonly allows?: { readonly role: Role; readonly permissions: bigint };
}

export interface Attachment {
  readonly name: string;
  readonly bytes: Buffer;
}

/** What the bot sends to make or change a message. */
export interface MessageBody {
  content?: string;
  embeds?: APIEmbed[];
  components?: APIActionRowComponent<APIComponentInMessageActionRow>[];
  flags?: number;
  allowed_mentions?: { parse?: string[]; users?: string[]; roles?: string[] };
  nonce?: string;
  enforce_nonce?: boolean;
  files?: Attachment[];
}

export interface Message extends MessageBody {
  readonly id: string;
  readonly channel: Channel;
  /** The only member who can see the message, if it is ephemeral. */
  readonly onlyFor?: User;
}

export interface Interaction {
  readonly id: string;
  readonly type: number;
  readonly user: User;
  readonly channel: Channel;
  readonly sentAt: number;
  readonly message?: Message;
  /** A slash command's full name. */
  readonly command?: string;
  isAcknowledged: boolean;
}

/** A message, an edit, a modal or a list of autocomplete choices that the bot showed. */
export interface Shown {
  readonly channel: Channel;
  readonly interaction?: Interaction;
  readonly message?: Message;
  readonly isEdit?: boolean;
  readonly modal?: APIModalInteractionResponseCallbackData;
  readonly choices?: { name: string; value: string }[];
}

/** A role that the bot added to a member or removed from one. */
export interface RoleChange {
  readonly user: User;
  readonly role: Role;
  readonly isGiven: boolean;
}

export const everyoneIn = ({ id }: Guild): Role => ({
  id,
  name: 'everyone',
  permissions: DEFAULT_PERMISSIONS,
  position: 0,
});

export function permissionsOf({ isManager, isModerator, roles = [], allowedHere = 0n, deniedHere = 0n }: User): bigint {
  const own = (isManager ? Can.ManageGuild : 0n) | (isModerator ? Can.ModerateMembers : 0n) | allowedHere;
  return roles.reduce((all, { permissions }) => all | permissions, DEFAULT_PERMISSIONS | own) & ~deniedHere;
}

/** Discord hides a command from members who lack its default permission. */
export const commandsFor = (user: User, { commands }: World): APIApplicationCommand[] =>
  commands.filter(
    (command) =>
      user.seesAllCommands || (BigInt(command.default_member_permissions ?? 0) & ~permissionsOf(user)) === 0n,
  );

/** The servers, channels and users that exist in the fake Discord. */
export class World {
  readonly options: Options;
  readonly bot: User = { id: '1000000000000000001', username: 'guessbot', bot: true };
  readonly token = 'fake-discord.token';
  readonly guilds = new Map<string, Guild>();
  readonly channels = new Map<string, Channel>();
  readonly users = new Map<string, User>([[this.bot.id, this.bot]]);
  readonly interactions = new LRUCache<string, Interaction>({ max: CACHE_SIZE });
  commands: APIApplicationCommand[] = [];
  /** What `GET /gateway/bot` reports. Each login uses one up. */
  readonly logins = { remaining: 1000, reset_after: 86_400_000 };
  #lastId = 0n;

  constructor(options: Options) {
    this.options = options;
  }

  get roles(): Role[] {
    return [...this.guilds.values()].flatMap((guild) => [...guild.roles, everyoneIn(guild)]);
  }

  nextId(): string {
    const byClock = (BigInt(this.options.now()) - SnowflakeUtil.epoch) << 22n;
    this.#lastId = byClock > this.#lastId ? byClock : this.#lastId + 1n;
    return String(this.#lastId);
  }

  /** Whether the bot receives messages from the channel. Interactions arrive even from channels that it cannot see. */
  isVisible(channel: Channel): boolean {
    const needed = Can.ViewChannel | (channel.type === ChannelType.GuildVoice ? Can.Connect : 0n);
    const isOutsider = channel.type === ChannelType.PrivateThread && !channel.hasBot;
    return !isOutsider && (this.permissionsIn(channel) & needed) === needed;
  }

  mayPostIn(channel: Channel): boolean {
    const toSend = channel.parent ? Can.SendMessagesInThreads : Can.SendMessages;
    const isSilenced = channel.guild.isBotTimedOut || channel.isLocked;
    return this.isVisible(channel) && !isSilenced && (this.permissionsIn(channel) & toSend) !== 0n;
  }

  permissionsIn(channel: Channel): bigint {
    return DEFAULT_PERMISSIONS & ~(channel.parent ?? channel).denied;
  }
}
