import {
  type APIApplication,
  type APIGatewayBotInfo,
  ApplicationFlags,
  DiscordAPIError,
  REST,
  RequestMethod,
  Routes,
} from 'discord.js';
import { formatDuration, type Monitor } from '../monitor.ts';
import { INVITE_PERMISSIONS } from '../permissions.ts';
import { REAL_TIMERS } from '../timers.ts';
import { DiscordBlocked, LONG_WAIT_MS, RestGuard } from './rest-guard.ts';

export interface Credentials {
  readonly token: string;
  readonly apiUrl: string;
}

/** The bot fetches this before it logs in, because Discord ends the connection if it asks for a disabled intent. */
export interface Application {
  readonly id: string;
  readonly name: string;
  readonly hasMessageContent: boolean;
  readonly recommendedShards: number;
  /** If this is set, Discord sends interactions to that URL instead of the gateway. */
  readonly interactionsUrl: string | undefined;
  /** Set if this host's clock differs from Discord's. */
  readonly clockAdvice?: string;
}

const CLOCK_TOLERANCE_MS = 5000;
const SERVERS_CHECKED = 20;

export const MESSAGE_CONTENT_ADVICE =
  'The Message Content intent is off, so members guess with /guess number or the Guess button. To let them type ' +
  'numbers, turn it on under Bot > Privileged Gateway Intents in the developer portal, and restart.';

export const INTERACTIONS_URL_ADVICE =
  'An Interactions Endpoint URL is set, so commands never reach the bot. Clear it under General Information in the ' +
  'developer portal.';

/** Creates a REST client that throws on a long rate limit instead of waiting silently. */
export function restFor({ token, apiUrl }: Credentials, { makeRequest }: RestGuard = new RestGuard()): REST {
  const rejectOnRateLimit = ({ retryAfter }: { retryAfter: number }): boolean => {
    if (retryAfter > LONG_WAIT_MS) throw DiscordBlocked.byRateLimit(retryAfter);
    return false;
  };
  // These few routes leave nothing to sweep, and the sweepers' timers would outlive the bot.
  const noSweepers = { hashSweepInterval: 0, handlerSweepInterval: 0 };
  return new REST({ api: apiUrl, makeRequest, rejectOnRateLimit, ...noSweepers }).setToken(token);
}

/**
 * Repeats the requests after each block or long rate limit. If the bot exited, a supervisor would ask again too soon.
 */
export async function waitingOutBlocks<T>(
  credentials: Credentials,
  warn: Monitor['warn'],
  requests: (rest: REST) => Promise<T>,
): Promise<T> {
  const rest = restFor(credentials);
  for (;;) {
    try {
      return await requests(rest);
    } catch (error) {
      if (!(error instanceof DiscordBlocked)) throw error;
      warn('Discord is holding the bot up, so it waits before it starts', error);
      await REAL_TIMERS.sleepUntil(error.until);
    }
  }
}

export async function fetchApplication(rest: REST): Promise<Application> {
  const application = (await rest.get(Routes.currentApplication())) as APIApplication;
  const sentAt = Date.now();
  const response = await rest.queueRequest({ method: RequestMethod.Get, fullRoute: Routes.gatewayBot() });
  const clockAdvice = clockAdviceFor(response.headers.get('date'), sentAt, Date.now());
  const gateway = (await response.json()) as APIGatewayBotInfo;
  const { GatewayMessageContent, GatewayMessageContentLimited } = ApplicationFlags;
  return {
    id: application.id,
    name: application.name,
    hasMessageContent: (application.flags & (GatewayMessageContent | GatewayMessageContentLimited)) !== 0,
    recommendedShards: gateway.shards,
    interactionsUrl: application.interactions_endpoint_url ?? undefined,
    clockAdvice,
  };
}

/** Compares Discord's `Date` header with the time that the request took, so that a slow answer raises no alarm. */
function clockAdviceFor(dateHeader: string | null, sentAt: number, receivedAt: number): string | undefined {
  // The header is rounded down to a second.
  const discordTime = Date.parse(dateHeader ?? '') + 500;
  const [aheadMs, behindMs] = [sentAt - discordTime, discordTime - receivedAt];
  if (!(Math.max(aheadMs, behindMs) > CLOCK_TOLERANCE_MS)) return undefined;
  const difference = aheadMs > 0 ? `${formatDuration(aheadMs)} ahead of` : `${formatDuration(behindMs)} behind`;
  return `This host's clock is ${difference} Discord's, so members will see wrong deadlines. Turn on time synchronisation (NTP).`;
}

/** Finds commands that were registered for one server, which this bot never does. They show beside its own. */
export async function serversWithOwnCommands(credentials: Credentials, applicationId: string): Promise<string[]> {
  const rest = restFor(credentials);
  const query = new URLSearchParams({ limit: String(SERVERS_CHECKED) });
  const guilds = (await rest.get(Routes.userGuilds(), { query })) as { id: string }[];
  const found: string[] = [];
  for (const { id } of guilds.slice(0, SERVERS_CHECKED)) {
    // Discord refuses this for a server that invited the bot without its commands, and that server has none.
    const commands = await rest
      .get(Routes.applicationGuildCommands(applicationId, id))
      .catch((error) => (error instanceof DiscordAPIError ? [] : Promise.reject(error)));
    if ((commands as unknown[]).length > 0) found.push(id);
  }
  return found;
}

export const inviteLink = ({ id }: Application): string =>
  `https://discord.com/oauth2/authorize?client_id=${id}&scope=bot+applications.commands&permissions=${INVITE_PERMISSIONS}`;
