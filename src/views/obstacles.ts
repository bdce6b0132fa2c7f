import { channelMention } from 'discord.js';
import type { Text } from '../text/index.ts';

export type Permission = keyof Text['permissions'];
export type Obstacle = Permission | keyof Text['obstacles'];

export const isPermission = (obstacle: Obstacle, text: Text): obstacle is Permission => obstacle in text.permissions;

/** Says why the bot cannot post in a channel, and what to do about it. Returns undefined if nothing is in the way. */
export function cannotPostIn(channelId: string, obstacles: readonly Obstacle[], text: Text): string | undefined {
  if (obstacles.length === 0) return undefined;
  const names = obstacles.flatMap((one) => (isPermission(one, text) ? `**${text.permissions[one]}**` : []));
  const others = obstacles.flatMap((one) => (isPermission(one, text) ? [] : text.obstacles[one]));
  const giveMe = names.length > 0 ? [text.events.giveMe(text.list(names))] : [];
  return [text.events.cannotPost(channelMention(channelId)), ...giveMe, ...others].join(' ');
}
