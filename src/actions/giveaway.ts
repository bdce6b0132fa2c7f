import { GIVEAWAY_OPTIONS, isPrize } from '../game/giveaway.ts';
import { contains } from '../game/range.ts';
import type { OpenGiveaway } from '../records/games.ts';
import { refusalToStartMatch, saveMatch } from '../steps/games/matches.ts';
import { addressFrom, fingerprintOf, openAt } from '../steps/games/opening.ts';
import { guildOf } from '../steps/guild.ts';
import { notify } from '../steps/notices.ts';
import { type Outcome, refused } from '../steps/outcomes.ts';
import type { Actor, Deps } from '../steps/scope.ts';
import { moderate } from './run.ts';

export interface GiveawayChoices extends Readonly<Record<keyof typeof GIVEAWAY_OPTIONS, number>> {
  readonly prize: string;
  readonly roleId?: string;
}

/** Its card is a notice, as a giveaway that nobody had heard of would hold its channel for up to a week. */
export async function startGiveaway(deps: Deps, actor: Actor, choices: GiveawayChoices): Promise<Outcome> {
  const { roleId } = choices;
  const prize = choices.prize.replace(/\s+/g, ' ').trim();
  if (!isPrize(prize)) return refused('bad-prize');
  for (const option of ['max', 'guesses', 'minutes'] as const) {
    if (!contains(GIVEAWAY_OPTIONS[option], choices[option]))
      return { kind: 'bad-max', allowed: GIVEAWAY_OPTIONS[option], option };
  }
  return moderate(deps, actor, { command: 'giveaway', channelId: actor.channelId, roleId }, (scope) => {
    const refusal = refusalToStartMatch(scope, actor);
    if (refusal) return refusal;
    if (roleId && roleId === guildOf(scope).champion?.roleId) return refused('role-is-champions');
    const durationMs = choices.minutes * 60_000;
    const terms = {
      prize,
      roleId,
      hostId: actor.userId,
      range: { low: 1, high: choices.max },
      guessLimit: choices.guesses,
    };
    const open = openAt(scope, addressFrom(actor), durationMs);
    const giveaway: OpenGiveaway = {
      kind: 'giveaway',
      ...open,
      ...terms,
      durationMs,
      secret: deps.dice.pick(terms.range),
    };
    saveMatch(scope, giveaway);
    const { id, dueAt } = open;
    return notify(scope, open, { kind: 'giveaway-started', ...terms, id, dueAt, fingerprint: fingerprintOf(giveaway) });
  });
}
