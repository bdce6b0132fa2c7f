import { once } from 'node:events';
import type { Server } from 'node:http';
import { GatewayCloseCodes, GatewayIntentBits, GatewayOpcodes } from 'discord.js';
import { type WebSocket, WebSocketServer } from 'ws';
import { applicationPayload, guildPayload, userPayload } from './payloads.ts';
import type { Guild, World } from './world.ts';

const REPLAYED_EVENTS = 1000;

interface Session {
  readonly id: string;
  readonly intents: number;
  readonly shard: readonly [id: number, count: number];
  socket: WebSocket;
  sequence: number;
  frames: { sequence: number; json: string }[];
}

type Received =
  | { op: GatewayOpcodes.Heartbeat }
  | { op: GatewayOpcodes.Identify; d: { token: string; intents: number; shard?: [number, number] } }
  | { op: GatewayOpcodes.Resume; d: { session_id: string; seq: number } };

const serves = ({ shard: [id, count] }: Session, guild: Guild): boolean =>
  (BigInt(guild.id) >> 22n) % BigInt(count) === BigInt(id);

/** A fake gateway. It supports identifying, shards, heartbeats, and resuming with a replay of missed events. */
export class Gateway {
  url = '';
  /** Set this to imitate a half-open connection, which drops all messages without any error. */
  isSilent = false;
  /** This many of the next WebSocket handshakes will fail with HTTP 503. */
  failingHandshakes = 0;
  /** How many heartbeats the bot has sent. */
  heartbeats = 0;
  readonly #world: World;
  readonly #server: WebSocketServer;
  readonly #sessions = new Map<number, Session>();

  constructor(world: World, server: Server) {
    this.#world = world;
    this.#server = new WebSocketServer({ server, verifyClient: (_, done) => done(this.failingHandshakes-- <= 0, 503) });
    this.#server.on('connection', (socket) => {
      socket.on('error', () => socket.terminate());
      socket.on('message', (json) => this.#receive(socket, JSON.parse(String(json))));
      socket.send(JSON.stringify({ op: GatewayOpcodes.Hello, d: { heartbeat_interval: world.options.heartbeatMs } }));
    });
  }

  isServing(guild: Guild): boolean {
    return this.#sessionFor(guild) !== undefined;
  }

  dispatch(guild: Guild, event: string, payload: object): void {
    const session = this.#sessionFor(guild);
    if (session) this.#send(session, event, payload);
  }

  /** Without the Message Content intent, only the bot's own messages and those that mention it have content. */
  dispatchMessage(guild: Guild, payload: { content: string }, isOwn: boolean): void {
    const hasIntent = (this.#sessionFor(guild)?.intents ?? 0) & GatewayIntentBits.MessageContent;
    const isReadable = hasIntent || isOwn || payload.content.includes(`<@${this.#world.bot.id}>`);
    this.dispatch(guild, 'MESSAGE_CREATE', isReadable ? payload : { ...payload, content: '' });
  }

  /** Resolves once the bot has received everything sent so far, since a pong follows all earlier frames. */
  async flush(): Promise<void> {
    for (const socket of this.#server.clients) {
      if (socket.readyState !== socket.OPEN) continue;
      const done = new AbortController();
      socket.ping();
      await Promise.race(['pong', 'close'].map((event) => once(socket, event, { signal: done.signal })));
      done.abort();
    }
  }

  disconnect(code: GatewayCloseCodes): void {
    if (code === GatewayCloseCodes.SessionTimedOut) this.#sessions.clear();
    for (const socket of this.#server.clients) socket.close(code);
  }

  close(): void {
    for (const socket of this.#server.clients) socket.terminate();
  }

  #sessionFor(guild: Guild): Session | undefined {
    return [...this.#sessions.values()].find((session) => serves(session, guild));
  }

  #send(session: Session, event: string, payload: object): void {
    const sequence = ++session.sequence;
    const json = JSON.stringify({ op: GatewayOpcodes.Dispatch, t: event, s: sequence, d: payload });
    if (session.frames.push({ sequence, json }) > 2 * REPLAYED_EVENTS) session.frames.splice(0, REPLAYED_EVENTS);
    if (!this.isSilent && session.socket.readyState === session.socket.OPEN) session.socket.send(json);
  }

  #receive(socket: WebSocket, frame: Received): void {
    if (this.isSilent) return;
    if (frame.op === GatewayOpcodes.Heartbeat) this.heartbeats++;
    if (frame.op === GatewayOpcodes.Heartbeat) socket.send(JSON.stringify({ op: GatewayOpcodes.HeartbeatAck }));
    else if (frame.op === GatewayOpcodes.Resume) this.#resume(socket, frame.d.session_id, frame.d.seq);
    else if (frame.op === GatewayOpcodes.Identify) {
      const { token, intents, shard = [0, 1] } = frame.d;
      const { options } = this.#world;
      if (token !== this.#world.token) socket.close(GatewayCloseCodes.AuthenticationFailed);
      else if (intents & GatewayIntentBits.MessageContent && !options.messageContent) {
        socket.close(GatewayCloseCodes.DisallowedIntents);
      } else this.#open({ id: this.#world.nextId(), intents, shard, socket, sequence: 0, frames: [] });
    }
  }

  #open(session: Session): void {
    const world = this.#world;
    const guilds = [...world.guilds.values()].filter((guild) => serves(session, guild));
    this.#sessions.set(session.shard[0], session);
    world.logins.remaining--;
    this.#send(session, 'READY', {
      session_id: session.id,
      resume_gateway_url: this.url,
      shard: session.shard,
      user: userPayload(world.bot),
      application: applicationPayload(world),
      guilds: guilds.map(({ id }) => ({ id, unavailable: true })),
    });
    for (const guild of guilds) this.#send(session, 'GUILD_CREATE', guildPayload(guild, world));
  }

  #resume(socket: WebSocket, sessionId: string, lastSeen: number): void {
    const session = [...this.#sessions.values()].find(({ id }) => id === sessionId);
    if (!session) {
      socket.send(JSON.stringify({ op: GatewayOpcodes.InvalidSession, d: false }));
      return;
    }
    session.socket = socket;
    for (const { sequence, json } of session.frames) if (sequence > lastSeen) socket.send(json);
    this.#send(session, 'RESUMED', {});
  }
}
