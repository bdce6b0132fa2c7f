import { CUSTOM_MAX, customRules, isPreset, PRESETS } from '../game/rules.ts';
import { memberOf } from './members.ts';
import { type Outcome, refused } from './outcomes.ts';
import { beginRound } from './rounds.ts';
import { type Actor, act, type Deps, inGuild } from './turn.ts';

/** Any mode but a preset is a custom round up to `max`. */
export async function startRound(deps: Deps, actor: Actor, mode: string, max: number): Promise<Outcome> {
  const rules = isPreset(mode) ? PRESETS[mode] : customRules(max);
  if (!rules) return { kind: 'bad-max', allowed: CUSTOM_MAX };
  return act(deps, actor, (turn) => beginRound(turn, actor, rules));
}

export function repeatLastRound(deps: Deps, actor: Actor): Promise<Outcome> {
  return act(deps, actor, async (turn) => {
    const rules = (await memberOf(turn, actor.userId)).lastRound?.rules;
    return rules ? beginRound(turn, actor, rules) : refused('nothing-to-repeat');
  });
}

/** Takes back, unscored, a game that this event started but whose card Discord never showed. */
export function withdrawStart(deps: Deps, { guildId, userId, eventId }: Actor): Promise<void> {
  return inGuild(deps, guildId, ({ tx }) => {
    const round = tx.live('round', userId);
    if (round?.id === eventId && round.used === 0) tx.delete('round', userId);
  });
}
