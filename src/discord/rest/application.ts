import { type APIApplication, type APIGatewayBotInfo, ApplicationFlags, REST, Routes } from 'discord.js';
import { INVITE_PERMISSIONS } from '../permissions.ts';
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
}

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
