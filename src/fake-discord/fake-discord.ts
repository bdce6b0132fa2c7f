import { EventEmitter, once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { PermissionFlagsBits } from 'discord.js';
import { Api } from './api.ts';
import { Gateway } from './gateway.ts';
import { type Call, Rejection, readCall } from './http.ts';
import { Member } from './member.ts';
import { botMemberPayload, channelPayload, guildPayload, rolePayload } from './payloads.ts';
import {
  type Channel,
  type Guild,
  type Options,
  type Role,
  type RoleChange,
  type Shown,
  type User,
  World,
} from './world.ts';

const DEFAULTS: Options = {
  messageContent: true,
  rateLimits: false,
  roundTripMs: 0,
  acknowledgeWithinMs: 3000,
  shards: 1,
  loginsAtOnce: 16,
  heartbeatMs: 45_000,
  now: () => Date.now(),
};

export interface Fault {
  readonly status: number;
  readonly code?: number;
  readonly headers?: Record<string, string>;
  /** Respond with an HTML error page, as Cloudflare does, instead of JSON. */
  readonly isPage?: boolean;
  /** Respond with no body at all, as discord.js's REST proxy does for a rate limit. */
  readonly isEmpty?: boolean;
  /** The request takes effect, but the bot still receives the error. */
  readonly isAfterEffect?: boolean;
}

interface Events {
  shown: [Shown];
  roleChanged: [RoleChange];
  answered: [Call];
  /** The bot sent something that Discord would refuse. */
  refused: [reason: string];
}

/** A local server that imitates the parts of Discord that the bot uses, for the demos, tests and benchmarks. */
export class FakeDiscord extends EventEmitter<Events> {
  apiUrl = '';
  /** Set this to make chosen requests fail, or to delay them. */
  fault?: (call: Call) => Fault | undefined | Promise<Fault | undefined>;
  readonly world: World;
  readonly gateway: Gateway;
  readonly #api: Api;
  readonly #server = createServer({ keepAliveTimeout: 120_000 }, (request, response) => {
    this.#serve(request, response).catch(() => response.destroy());
  });
  #guildCount = 0n;

  private constructor(options: Options) {
    super();
    this.world = new World(options);
    this.gateway = new Gateway(this.world, this.#server);
    this.#api = new Api(
      this.world,
      this.gateway,
      (shown) => this.emit('shown', shown),
      (change) => this.emit('roleChanged', change),
    );
  }

  static async start(options: Partial<Options> = {}): Promise<FakeDiscord> {
    const discord = new FakeDiscord({ ...DEFAULTS, ...options });
    await once(discord.#server.listen(0, '127.0.0.1'), 'listening');
    const { port } = discord.#server.address() as AddressInfo;
    discord.apiUrl = `http://127.0.0.1:${port}/api`;
    discord.gateway.url = `ws://127.0.0.1:${port}`;
    return discord;
  }

  close(): void {
    this.gateway.close();
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** Ids are the same on every run, and successive servers fall on successive shards. */
  addGuild(locale = 'en-US'): Guild {
    return this.invite({
      id: String((100_000_000_000n + this.#guildCount++) << 22n),
      locale,
      roles: [],
      channels: new Set(),
    });
  }

  invite(guild: Guild): Guild {
    this.world.guilds.set(guild.id, guild);
    this.gateway.dispatch(guild, 'GUILD_CREATE', guildPayload(guild, this.world));
    return guild;
  }

  /** Starts an outage of one server, during which its shard stays connected. Call `invite` to end it. */
  makeUnavailable(guild: Guild): void {
    this.gateway.dispatch(guild, 'GUILD_DELETE', { id: guild.id, unavailable: true });
  }

  kick(guild: Guild): void {
    this.world.guilds.delete(guild.id);
    this.gateway.dispatch(guild, 'GUILD_DELETE', { id: guild.id });
  }

  addChannel(guild: Guild, fields: Partial<Channel> = {}): Channel {
    const channel: Channel = { id: this.world.nextId(), name: 'games', guild, denied: 0n, ...fields };
    this.world.channels.set(channel.id, channel);
    guild.channels.add(channel);
    this.#announce(channel, 'CREATE');
    return channel;
  }

  addRole(guild: Guild, fields: Partial<Role> = {}): Role {
    const role: Role = { id: this.world.nextId(), name: 'Winner', position: 1, permissions: 0n, ...fields };
    guild.roles.push(role);
    this.gateway.dispatch(guild, 'GUILD_ROLE_CREATE', { guild_id: guild.id, role: rolePayload(role) });
    return role;
  }

  /** Gives the bot the managed role that Discord creates when an invite link asks for Manage Roles. */
  addBotRole(guild: Guild, position = 5): Role {
    const permissions = PermissionFlagsBits.ManageRoles;
    const { id, username: name } = this.world.bot;
    guild.botRole = this.addRole(guild, { name, position, permissions, managed: true, tags: { bot_id: id } });
    this.world.bot.roles = [...(this.world.bot.roles ?? []), guild.botRole];
    this.gateway.dispatch(guild, 'GUILD_MEMBER_UPDATE', botMemberPayload(guild, this.world));
    return guild.botRole;
  }

  editRole(guild: Guild, role: Role, change: Partial<Role>): void {
    Object.assign(role, change);
    this.gateway.dispatch(guild, 'GUILD_ROLE_UPDATE', { guild_id: guild.id, role: rolePayload(role) });
  }

  deleteRole(guild: Guild, role: Role): void {
    guild.roles.splice(guild.roles.indexOf(role), 1);
    this.gateway.dispatch(guild, 'GUILD_ROLE_DELETE', { guild_id: guild.id, role_id: role.id });
  }

  deny(channel: Channel, permissions: bigint): void {
    channel.denied = permissions;
    this.#announce(channel, 'UPDATE');
  }

  addBotTo(thread: Channel): void {
    thread.hasBot = true;
    this.#announce(thread, 'CREATE');
  }

  timeOutBot(guild: Guild, isTimedOut: boolean): void {
    guild.isBotTimedOut = isTimedOut;
    this.gateway.dispatch(guild, 'GUILD_MEMBER_UPDATE', botMemberPayload(guild, this.world));
  }

  deleteChannel(channel: Channel): void {
    this.world.channels.delete(channel.id);
    channel.guild.channels.delete(channel);
    this.#announce(channel, 'DELETE');
  }

  addUser(username: string, fields: Partial<User> = {}): User {
    const user = { id: this.world.nextId(), username, ...fields };
    this.world.users.set(user.id, user);
    return user;
  }

  member(user: User, channel: Channel): Member {
    return new Member(user, channel, this.world, this.gateway);
  }

  #announce(channel: Channel, change: string): void {
    const event = `${channel.parent ? 'THREAD' : 'CHANNEL'}_${change}`;
    this.gateway.dispatch(channel.guild, event, channelPayload(channel, this.world));
  }

  async #serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { roundTripMs } = this.world.options;
    const call = await readCall(request);
    if (roundTripMs > 0) await sleep(roundTripMs / 2);
    const fault = await this.fault?.(call);
    let body = !fault || fault.isAfterEffect ? this.#answer(call, request.headers.authorization) : undefined;
    if (fault)
      [call.status, body] = [
        fault.status,
        fault.isEmpty ? undefined : { code: fault.code ?? 0, message: 'Injected fault' },
      ];
    this.emit('answered', call);
    if (roundTripMs > 0) await sleep(roundTripMs / 2);
    if (fault?.isPage) {
      response.writeHead(fault.status, { ...fault.headers, 'content-type': 'text/html' }).end('<p>Error 1015</p>');
      return;
    }
    const type = body && { 'content-type': 'application/json' };
    response.writeHead(call.status ?? 500, { ...call.responseHeaders, ...fault?.headers, ...type });
    response.end(JSON.stringify(body));
  }

  #answer(call: Call, authorization: string | undefined): object | undefined {
    try {
      const body = this.#api.answer(call, authorization);
      call.status = body ? 200 : 204;
      return body;
    } catch (error) {
      const { status, code, message } = error instanceof Rejection ? error : new Rejection(400, 0, String(error));
      call.status = status;
      this.emit('refused', `${status} ${message}`);
      return { code, message };
    }
  }
}
