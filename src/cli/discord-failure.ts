import { DiscordAPIError, GatewayCloseCodes } from 'discord.js';
import { GatewayClosed } from '../bot/bot.ts';
import { DiscordBlocked } from '../discord/rest/rest-guard.ts';
import { readEnv } from './env-file.ts';
import { Failure, messageOf } from './failure.ts';
import { WHERE_TO_GET_A_TOKEN } from './token.ts';

const BAD_TOKEN = `Discord refused DISCORD_TOKEN. ${WHERE_TO_GET_A_TOKEN}`;

const FIXES: Readonly<Record<number, string>> = {
  [GatewayCloseCodes.AuthenticationFailed]: BAD_TOKEN,
  [GatewayCloseCodes.InvalidShard]: 'Check SHARD_COUNT and SHARD_IDS.',
  [GatewayCloseCodes.ShardingRequired]: 'Raise SHARD_COUNT, or unset it.',
};

export const isTokenRefused = (error: unknown): boolean => error instanceof DiscordAPIError && error.status === 401;

/** Says what to fix after a failure to reach Discord, or to stay connected. */
export function discordFailure(error: unknown): Failure {
  if (error instanceof Failure) return error;
  if (error instanceof DiscordBlocked) return new Failure(error.message, 1);
  if (isTokenRefused(error)) return new Failure(BAD_TOKEN);
  if (error instanceof GatewayClosed) {
    if (error.code !== GatewayCloseCodes.DisallowedIntents) {
      return new Failure(`${error.message}. ${FIXES[error.code] ?? 'Upgrade guessbot.'}`);
    }
    return new Failure(`${error.message}. Message Content was turned off. Start again to play without it.`, 1);
  }
  const { HTTPS_PROXY, https_proxy: lowerCaseProxy } = readEnv();
  const proxy = HTTPS_PROXY || lowerCaseProxy ? ' HTTPS_PROXY is set, but the bot does not use it.' : '';
  return new Failure(
    `Discord could not be reached: ${messageOf(error)}. Check the network and DISCORD_API_URL.${proxy}`,
    1,
  );
}
