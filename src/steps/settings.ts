import type { Guild } from '../records/guild.ts';
import { recheckMidnight } from './events/midnight.ts';
import { changeGuild, guildOf } from './guild.ts';
import type { GuildSettings, OutcomeOf } from './outcomes.ts';
import type { Scope } from './scope.ts';

export function settingsOf(scope: Scope): GuildSettings {
  const standingRaces = scope.tx.list('standing').map(([channelId, { max }]) => ({ channelId, max }));
  return { ...guildOf(scope), standingRaces, owedRoles: scope.tx.list('roleChange').map(([, pending]) => pending) };
}

export const settingsSaved = (scope: Scope): OutcomeOf<'settings-saved'> => ({
  kind: 'settings-saved',
  settings: settingsOf(scope),
});

export function changeSettings(scope: Scope, change: Partial<Guild>): OutcomeOf<'settings-saved'> {
  if (changeGuild(scope, change)) recheckMidnight(scope);
  return settingsSaved(scope);
}
