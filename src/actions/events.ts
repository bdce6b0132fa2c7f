import { DEFAULT_RACE_MAX, RACE_MAX } from '../game/race.ts';
import { contains } from '../game/range.ts';
import type { WeeklyMode } from '../game/rules.ts';
import { syncChampionRole, takeRoleBack } from '../steps/events/champion.ts';
import { moveDigest } from '../steps/events/digest.ts';
import { endStandingRace } from '../steps/events/standing-races.ts';
import { guildOf } from '../steps/guild.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { changeSettings, settingsSaved } from '../steps/settings.ts';
import { runStaffAction } from './run.ts';

/** The settings must fit in one message. */
const MAX_STANDING_RACES = 10;

/** A new `chosenMax` applies from the next race. Without one, the channel keeps its maximum or gets the default. */
export async function enableStandingRace(
  deps: Deps,
  actor: Actor,
  channelId: string,
  chosenMax?: number,
): Promise<Outcome> {
  if (chosenMax !== undefined && !contains(RACE_MAX, chosenMax)) return { kind: 'bad-max', allowed: RACE_MAX };
  const options = chosenMax ? `enabled:true max:${chosenMax}` : 'enabled:true';
  return runStaffAction(deps, actor, { command: 'standing-race', channelId, options }, (scope) => {
    const { tx, now } = scope;
    const standing = tx.live('standing', channelId);
    if (!standing && tx.list('standing').length >= MAX_STANDING_RACES) return refused('too-many-standing');
    const max = chosenMax ?? standing?.max ?? DEFAULT_RACE_MAX;
    if (max !== standing?.max) tx.put('standing', channelId, { ...standing, max, dueAt: standing?.dueAt ?? now });
    return settingsSaved(scope);
  });
}

export function disableStandingRace(deps: Deps, actor: Actor, channelId: string): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'standing-race', channelId, options: 'enabled:false' }, (scope) => {
    endStandingRace(scope, channelId);
    return settingsSaved(scope);
  });
}

/** A server has one digest. Enabling it in another channel moves it, and disabling it works with any channel. */
export function setDigest(deps: Deps, actor: Actor, channelId: string, isEnabled: boolean): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'digest', channelId, options: `enabled:${isEnabled}` }, (scope) => {
    const digestChannelId = isEnabled ? channelId : undefined;
    moveDigest(scope, digestChannelId);
    return changeSettings(scope, { digestChannelId });
  });
}

export function setChampionRole(deps: Deps, actor: Actor, roleId: string, mode: WeeklyMode): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'champion', roleId, options: mode }, async (scope) => {
    const isPrize = scope.tx.list('giveaway').some(([, giveaway]) => giveaway.roleId === roleId);
    if (isPrize) return refused('role-is-prize');
    const { champion } = guildOf(scope);
    const isSameRole = champion?.roleId === roleId;
    if (champion && !isSameRole) takeRoleBack(scope, champion);
    changeSettings(scope, { champion: { ...(isSameRole && champion), roleId, mode } });
    await syncChampionRole(scope);
    return { ...settingsSaved(scope), champion: guildOf(scope).digestChannelId ? undefined : 'unannounced' };
  });
}

export function endChampionRole(deps: Deps, actor: Actor): Promise<Outcome> {
  return runStaffAction(deps, actor, { command: 'champion', options: 'off' }, (scope) => {
    const { champion } = guildOf(scope);
    if (champion) takeRoleBack(scope, champion);
    return { ...changeSettings(scope, { champion: undefined }), champion: 'off' };
  });
}
