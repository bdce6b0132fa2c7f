import { withZone } from '../game/calendar.ts';
import { asTimeZone, isOffset } from '../game/time-zones.ts';
import { checkMidnight } from '../steps/events/midnight.ts';
import { endOfToday, guildOf } from '../steps/guild.ts';
import { type GuildSettings, type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { changeSettings, settingsOf, settingsSaved } from '../steps/settings.ts';
import { runAction, runStaffAction } from './run.ts';

/** The list must fit in one message. */
const MAX_ALLOWED_CHANNELS = 50;

export const showSettings = (deps: Deps, actor: Actor): Promise<GuildSettings> => runAction(deps, actor, settingsOf);

export function allowChannel(deps: Deps, actor: Actor, channelId: string, isAllowed: boolean): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'channel', channelId, options: `allowed:${isAllowed}` }, (scope) => {
    if (isAllowed && guildOf(scope).allowedChannels.includes(channelId)) return settingsSaved(scope);
    const others = guildOf(scope).allowedChannels.filter((id) => id !== channelId);
    if (isAllowed && others.length >= MAX_ALLOWED_CHANNELS) return refused('too-many-channels');
    if (!isAllowed && guildOf(scope).allowedChannels.length === 0) return refused('no-channel-list');
    return changeSettings(scope, { allowedChannels: isAllowed ? [...others, channelId] : others });
  });
}

export async function setTimeZone(deps: Deps, actor: Actor, typed: string): Promise<Outcome> {
  const timeZone = asTimeZone(typed);
  if (!timeZone) return refused(isOffset(typed) ? 'offset-time-zone' : 'bad-time-zone');
  return runStaffAction(deps, actor, { command: 'timezone', options: timeZone }, async (scope) => {
    // If midnight has passed and the scheduler has not noticed yet, handle it in the old time zone first.
    await checkMidnight(scope);
    const guild = guildOf(scope);
    const saved = changeSettings(scope, timeZone === guild.timeZone ? {} : withZone(guild, timeZone, scope.now));
    return { ...saved, dayEndsAt: endOfToday(scope) };
  });
}

/** With no language, the server's locale decides. */
export function setLanguage(deps: Deps, actor: Actor, language: string | undefined): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'language', options: language ?? 'auto' }, (scope) =>
    changeSettings(scope, { language }),
  );
}
