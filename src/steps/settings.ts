import { guildOf } from './guild.ts';
import type { GuildSettings, Outcome } from './outcomes.ts';
import type { Scope } from './scope.ts';

export function settingsOf(scope: Scope): GuildSettings {
  const standingRaces = scope.tx.list('standing').map(([channelId, { max }]) => ({ channelId, max }));
  return { ...guildOf(scope), standingRaces };
}

export const saved = (scope: Scope): Outcome => ({ kind: 'settings-saved', settings: settingsOf(scope) });
