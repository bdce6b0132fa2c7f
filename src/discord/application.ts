import { isDeepStrictEqual } from 'node:util';
import {
  type APIApplication,
  type APIApplicationCommand,
  type APIGatewayBotInfo,
  ApplicationFlags,
  REST,
  Routes,
} from 'discord.js';
import type { Definition } from './inbox/command.ts';
import { INVITE_PERMISSIONS } from './permissions.ts';

export interface Credentials {
  readonly token: string;
  readonly apiUrl: string;
}

/** What must be known before logging in: asking for an intent that is off would close the gateway for good. */
export interface Application {
  readonly id: string;
  readonly name: string;
  readonly hasMessageContent: boolean;
  readonly recommendedShards: number;
  /** Where it is set, Discord sends commands there and not to the gateway. */
  readonly interactionsUrl: string | undefined;
}

export const MESSAGE_CONTENT_ADVICE =
  'The Message Content intent is off, so members guess with /guess number or the Guess button. To let them type ' +
  'numbers, turn it on under Bot > Privileged Gateway Intents in the developer portal, and restart.';

export const INTERACTIONS_URL_ADVICE =
  'An Interactions Endpoint URL is set, so commands never reach the bot. Clear it under General Information in the ' +
  'developer portal.';

/** The daily limit on registering commands can ask for a wait of hours. */
const LONGEST_WAIT_MS = 10_000;

const restFor = ({ token, apiUrl }: Credentials): REST =>
  new REST({ api: apiUrl, rejectOnRateLimit: ({ retryAfter }) => retryAfter > LONGEST_WAIT_MS }).setToken(token);

export async function fetchApplication(credentials: Credentials): Promise<Application> {
  const rest = restFor(credentials);
  const application = (await rest.get(Routes.currentApplication())) as APIApplication;
  const gateway = (await rest.get(Routes.gatewayBot())) as APIGatewayBotInfo;
  const { GatewayMessageContent, GatewayMessageContentLimited } = ApplicationFlags;
  return {
    id: application.id,
    name: application.name,
    hasMessageContent: (application.flags & (GatewayMessageContent | GatewayMessageContentLimited)) !== 0,
    recommendedShards: gateway.shards,
    interactionsUrl: application.interactions_endpoint_url ?? undefined,
  };
}

export const inviteLink = ({ id }: Application): string =>
  `https://discord.com/oauth2/authorize?client_id=${id}&scope=bot+applications.commands&permissions=${INVITE_PERMISSIONS}`;

export async function areRegistered(
  credentials: Credentials,
  { id }: Application,
  definitions: readonly Definition[],
): Promise<boolean> {
  const query = new URLSearchParams({ with_localizations: 'true' });
  const theirs = (await restFor(credentials).get(Routes.applicationCommands(id), { query })) as APIApplicationCommand[];
  const byName = (commands: readonly { name: string }[]): unknown =>
    Object.fromEntries(commands.map((command) => [command.name, essenceOf(command)]));
  return isDeepStrictEqual(byName(theirs), byName(definitions));
}

/** Registers the commands unless Discord is known to have them already. Returns whether it did. */
export async function registerCommands(
  credentials: Credentials,
  application: Application,
  definitions: readonly Definition[],
): Promise<boolean> {
  if (await areRegistered(credentials, application, definitions).catch(() => false)) return false;
  await restFor(credentials).put(Routes.applicationCommands(application.id), { body: definitions });
  return true;
}

const ADDED_BY_DISCORD = /^(id|application_id|version|dm_permission|default_permission|(name|description)_localized)$/;

/** A definition less the fields that Discord adds, and the empty values that it fills in or leaves out. */
function essenceOf(node: unknown): unknown {
  if (Array.isArray(node)) return node.length > 0 ? node.map(essenceOf) : undefined;
  if (typeof node !== 'object' || node === null) return node === false || node === null ? undefined : node;
  const fields = Object.entries(node)
    .map(([name, value]) => [name, ADDED_BY_DISCORD.test(name) ? undefined : essenceOf(value)])
    .filter(([, value]) => value !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}
