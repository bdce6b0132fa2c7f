import { asTimeZone } from '../game/time-zones.ts';
import type { Guild } from '../store/records.ts';
import { changeGuild, guildOf } from './guild.ts';
import { type Outcome, refused } from './outcomes.ts';
import { type Actor, act, type Deps, type Turn } from './turn.ts';

/** The list must fit in one message. */
const MAX_ALLOWED_CHANNELS = 50;

function save(turn: Turn, change: Partial<Guild>): Outcome {
  changeGuild(turn, change);
  return { kind: 'settings-saved', settings: guildOf(turn) };
}

export function allowChannel(deps: Deps, actor: Actor, channelId: string, isAllowed: boolean): Promise<Outcome> {
  return act(deps, actor, (turn) => {
    const others = guildOf(turn).allowedChannels.filter((id) => id !== channelId);
    if (isAllowed && others.length >= MAX_ALLOWED_CHANNELS) return refused('too-many-channels');
    if (!isAllowed && guildOf(turn).allowedChannels.length === 0) return refused('no-channel-list');
    return save(turn, { allowedChannels: isAllowed ? [...others, channelId] : others });
  });
}

export async function setTimeZone(deps: Deps, actor: Actor, typed: string): Promise<Outcome> {
  const timeZone = asTimeZone(typed);
  return timeZone ? act(deps, actor, (turn) => save(turn, { timeZone })) : refused('bad-time-zone');
}

/** With no language, the server's locale decides. */
export function setLanguage(deps: Deps, actor: Actor, language: string | undefined): Promise<Outcome> {
  return act(deps, actor, (turn) => save(turn, { language }));
}
