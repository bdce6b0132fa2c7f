import { asTimeZone } from '../game/time-zones.ts';
import { changeGuild, guildOf } from '../steps/guild.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import { type Actor, act, type Deps, type Scope } from '../steps/scope.ts';
import type { Guild } from '../store/records.ts';

/** The list must fit in one message. */
const MAX_ALLOWED_CHANNELS = 50;

function save(scope: Scope, change: Partial<Guild>): Outcome {
  changeGuild(scope, change);
  return { kind: 'settings-saved', settings: guildOf(scope) };
}

export function allowChannel(deps: Deps, actor: Actor, channelId: string, isAllowed: boolean): Promise<Outcome> {
  return act(deps, actor, (scope) => {
    const others = guildOf(scope).allowedChannels.filter((id) => id !== channelId);
    if (isAllowed && others.length >= MAX_ALLOWED_CHANNELS) return refused('too-many-channels');
    if (!isAllowed && guildOf(scope).allowedChannels.length === 0) return refused('no-channel-list');
    return save(scope, { allowedChannels: isAllowed ? [...others, channelId] : others });
  });
}

export async function setTimeZone(deps: Deps, actor: Actor, typed: string): Promise<Outcome> {
  const timeZone = asTimeZone(typed);
  return timeZone ? act(deps, actor, (scope) => save(scope, { timeZone })) : refused('bad-time-zone');
}

/** With no language, the server's locale decides. */
export function setLanguage(deps: Deps, actor: Actor, language: string | undefined): Promise<Outcome> {
  return act(deps, actor, (scope) => save(scope, { language }));
}
