import { PERIODS } from '../game/board.ts';
import { MODES, type Mode } from '../game/rules.ts';
import { BOARD_IDS, boardIdOf, boardOf, named, removeFromBoards } from '../steps/boards.ts';
import { changeGuild, guildOf } from '../steps/guild.ts';
import { callOff } from '../steps/matches.ts';
import { type ExportedPlace, type Outcome, refused } from '../steps/outcomes.ts';
import { type Actor, act, type Deps } from '../steps/scope.ts';
import { timeOutRound } from '../steps/time-outs.ts';

/** Ends a member's round or, with no member, the channel's match. Nothing is scored. */
export function stopGame(deps: Deps, actor: Actor, userId: string | undefined): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    if (userId === undefined) {
      const match = scope.tx.live('match', actor.channelId);
      if (!match) return refused('no-match-to-stop');
      callOff(scope, match, 'stopped');
      return { kind: 'match-stopped' };
    }
    await timeOutRound(scope, userId);
    const kind = (['round', 'aside'] as const).find((candidate) => scope.tx.live(candidate, userId));
    if (!kind) return refused('no-round-to-stop');
    scope.tx.delete(kind, userId);
    return { kind: 'round-stopped', userId };
  });
}

export function removeMember(deps: Deps, actor: Actor, userId: string): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    await removeFromBoards(scope, userId);
    const member = await scope.tx.get('member', userId);
    if (member) scope.tx.put('member', userId, { ...member, tallies: {} });
    return { kind: 'member-removed', userId };
  });
}

/** Empties a mode's boards, or all. A new era voids the members' tallies without touching their records. */
export function resetBoards(deps: Deps, actor: Actor, mode: Mode | undefined): Promise<Outcome> {
  return act(deps, actor, (scope) => {
    const eras = { ...guildOf(scope).eras };
    for (const id of mode ? PERIODS.flatMap((period) => boardIdOf(mode, period) ?? []) : BOARD_IDS) {
      scope.tx.delete('board', id);
      eras[id] = (eras[id] ?? 0) + 1;
    }
    changeGuild(scope, { eras });
    return { kind: 'boards-reset', mode };
  });
}

export function exportBoards(deps: Deps, actor: Actor): Promise<Outcome> {
  return act(deps, actor, async (scope) => {
    const places: ExportedPlace[] = [];
    for (const period of PERIODS) {
      for (const mode of MODES) {
        const id = boardIdOf(mode, period);
        const rows = id ? (await boardOf(scope, id)).rows : [];
        places.push(...(await named(scope, rows)).map((place) => ({ ...place, mode, period })));
      }
    }
    return { kind: 'exported', places };
  });
}
