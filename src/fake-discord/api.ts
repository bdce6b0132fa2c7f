import {
  type APIApplicationCommand,
  ApplicationCommandType,
  PermissionFlagsBits as Can,
  RESTJSONErrorCodes as Code,
  InteractionResponseType,
  InteractionType,
  MessageFlags,
} from 'discord.js';
import { LRUCache } from 'lru-cache';
import type { Gateway } from './gateway.ts';
import { type Call, Rejection } from './http.ts';
import { applicationPayload, memberPayload, messagePayload } from './payloads.ts';
import { type Bucket, RateLimits } from './rate-limits.ts';
import { changeRole, memberAt } from './roles.ts';
import { commandProblem, messageProblem, modalProblem } from './validate.ts';
import {
  CACHE_SIZE,
  type Channel,
  type Interaction,
  type MessageBody,
  type RoleChange,
  type Shown,
  type World,
} from './world.ts';

const TOKEN_LIFE_MS = 15 * 60_000;
const CANNOT_REMOVE_ENTRY_POINT = 50_240;

type Callback =
  | { type: InteractionResponseType.ChannelMessageWithSource; data: MessageBody }
  | { type: InteractionResponseType.UpdateMessage; data: MessageBody }
  | { type: InteractionResponseType.Modal; data: NonNullable<Shown['modal']> }
  | { type: InteractionResponseType.ApplicationCommandAutocompleteResult; data: Pick<Shown, 'choices'> };

/** The REST routes that the bot uses. Each refuses what Discord would refuse. */
export class Api {
  readonly #world: World;
  readonly #gateway: Gateway;
  readonly #show: (shown: Shown) => void;
  readonly #onRoleChange: (change: RoleChange) => void;
  readonly #limits = new RateLimits();
  readonly #byNonce = new LRUCache<string, object>({ max: CACHE_SIZE });

  constructor(
    world: World,
    gateway: Gateway,
    show: (shown: Shown) => void,
    onRoleChange: (change: RoleChange) => void,
  ) {
    this.#world = world;
    this.#gateway = gateway;
    this.#show = show;
    this.#onRoleChange = onRoleChange;
  }

  /** Returns the response body, or throws a `Rejection`. */
  answer(call: Call, authorization: string | undefined): object | undefined {
    const world = this.#world;
    const [, resource, id = '', token = ''] = call.path.split('/');
    if (call.method === 'POST' && resource === 'interactions') return void this.#callback(call, token);
    if (call.method === 'POST' && resource === 'webhooks') return this.#followUp(call, token);
    if (authorization !== `Bot ${world.token}`) throw new Rejection(401, 0, '401: Unauthorized');
    this.#consume(call, 'global', '');

    switch (`${call.method} ${call.path.replace(/\d+/g, ':id')}`) {
      case 'GET /applications/@me':
        return applicationPayload(world);
      case 'GET /gateway/bot':
        this.#consume(call, 'gateway', '');
        return {
          url: this.#gateway.url,
          shards: world.options.shards,
          session_start_limit: {
            total: 1000,
            ...world.logins,
            max_concurrency: world.options.loginsAtOnce,
          },
        };
      case 'GET /applications/:id/commands':
        return world.commands;
      case 'GET /users/@me/guilds':
        return [...world.guilds.keys()].map((guildId) => ({ id: guildId }));
      case 'GET /applications/:id/guilds/:id/commands':
        return world.guilds.get(call.path.split('/')[4] ?? '')?.commands ?? [];
      case 'PUT /applications/:id/commands':
        return this.#register(call.body as APIApplicationCommand[]);
      case 'POST /channels/:id/messages':
        return this.#createMessage(call, id);
      case 'GET /guilds/:id/members/:id':
        return memberPayload(memberAt(call.path, world));
      case 'PUT /guilds/:id/members/:id/roles/:id':
      case 'DELETE /guilds/:id/members/:id/roles/:id':
        return void this.#onRoleChange(changeRole(call, world));
      default:
        throw new Rejection(404, 0, `The fake Discord has no ${call.method} ${call.path}`);
    }
  }

  #consume(call: Call, bucket: Bucket, id: string): void {
    if (this.#world.options.rateLimits) this.#limits.consume(call, bucket, id);
  }

  #register(commands: APIApplicationCommand[]): object {
    const world = this.#world;
    for (const command of commands) refuseIf(commandProblem(command));
    const hasEntryPoint = (list: APIApplicationCommand[]): boolean =>
      list.some(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint);
    if (hasEntryPoint(world.commands) && !hasEntryPoint(commands)) {
      throw new Rejection(400, CANNOT_REMOVE_ENTRY_POINT, "You cannot remove this app's Entry Point command");
    }
    const defaults = { application_id: world.bot.id, default_member_permissions: null, nsfw: false };
    world.commands = commands.map((command) => ({ ...defaults, ...command, id: world.nextId(), version: '1' }));
    return world.commands;
  }

  #createMessage(call: Call, channelId: string): object {
    const body = call.body as MessageBody;
    const channel = this.#channel(channelId);
    this.#consume(call, 'channel', channelId);
    if (!this.#world.mayPostIn(channel)) throw new Rejection(403, Code.MissingPermissions, 'Missing Permissions');
    if (body.embeds?.length) this.#require(channel, Can.EmbedLinks);
    const nonce = body.enforce_nonce ? body.nonce : undefined;
    const message = this.#byNonce.get(nonce ?? '') ?? this.#post(channel, body);
    if (nonce) this.#byNonce.set(nonce, message);
    return message;
  }

  #callback(call: Call, token: string): void {
    const interaction = this.#world.interactions.get(token);
    if (interaction?.isAcknowledged) {
      throw new Rejection(400, Code.InteractionHasAlreadyBeenAcknowledged, 'Already acknowledged');
    }
    if (!interaction || performance.now() - interaction.sentAt > this.#world.options.acknowledgeWithinMs) {
      throw new Rejection(404, Code.UnknownInteraction, 'Unknown interaction');
    }
    const { channel, message } = interaction;
    const { type, data } = call.body as Callback;
    if (call.files.length > 0) this.#require(channel, Can.AttachFiles);

    if (type === InteractionResponseType.ChannelMessageWithSource) {
      this.#post(channel, { ...data, files: call.files }, interaction);
    } else if (type === InteractionResponseType.UpdateMessage && message) {
      refuseIf(messageProblem(data));
      this.#show({ channel, interaction, message: { ...message, ...data }, isEdit: true });
    } else if (type === InteractionResponseType.Modal && interaction.type !== InteractionType.ModalSubmit) {
      refuseIf(modalProblem(data));
      this.#show({ channel, interaction, modal: data });
    } else if (type === InteractionResponseType.ApplicationCommandAutocompleteResult) {
      refuseIf((data.choices?.length ?? 0) > 25 ? 'choices is over 25' : undefined);
      this.#show({ channel, interaction, choices: data.choices });
    } else refuseIf(`callback type ${type} does not fit this interaction`);
    interaction.isAcknowledged = true;
  }

  #followUp(call: Call, token: string): object {
    const interaction = this.#world.interactions.get(token);
    if (!interaction?.isAcknowledged) throw new Rejection(404, Code.UnknownWebhook, 'Unknown Webhook');
    if (performance.now() - interaction.sentAt > TOKEN_LIFE_MS) {
      throw new Rejection(401, Code.InvalidWebhookToken, 'Invalid Webhook Token');
    }
    const channel = this.#channel(interaction.channel.id);
    // Real Discord accepts this, but its policy forbids bypassing a safety feature such as channel permissions.
    refuseIf(this.#world.mayPostIn(channel) ? undefined : 'a follow-up where the bot may not post');
    this.#consume(call, 'webhook', token);
    this.#consume(call, 'followUpsInChannel', channel.id);
    return this.#post(channel, call.body as MessageBody, interaction);
  }

  #post(channel: Channel, body: MessageBody, interaction?: Interaction): object {
    refuseIf(messageProblem(body));
    const onlyFor = (body.flags ?? 0) & MessageFlags.Ephemeral ? interaction?.user : undefined;
    const message = { ...body, id: this.#world.nextId(), channel, onlyFor };
    const payload = messagePayload(message, this.#world.bot);
    if (!onlyFor) this.#gateway.dispatchMessage(channel.guild, payload, true);
    this.#show({ channel, interaction, message });
    return payload;
  }

  #channel(id: string): Channel {
    const channel = this.#world.channels.get(id);
    if (!channel) throw new Rejection(404, Code.UnknownChannel, 'Unknown Channel');
    return channel;
  }

  #require(channel: Channel, needed: bigint): void {
    if (needed & ~this.#world.permissionsIn(channel)) {
      throw new Rejection(403, Code.MissingPermissions, 'Missing Permissions');
    }
  }
}

function refuseIf(problem: string | undefined): void {
  if (problem) throw new Rejection(400, Code.InvalidFormBodyOrContentType, `Invalid Form Body: ${problem}`);
}
