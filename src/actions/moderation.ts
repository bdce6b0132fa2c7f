import { PERIODS } from '../game/board.ts';
import { MODES, type Mode } from '../game/rules.ts';
import { BOARD_IDS, boardIdOf, boardOf, strike } from './boards.ts';
import { changeGuild, guildOf } from './guild.ts';
import { callOff } from './matches.ts';
import { type ExportedPlace, type Outcome, refused } from './outcomes.ts';
import { openRoundOf } from './rounds.ts';
import { named } from './standings.ts';
import { type Actor, act, type Deps } from './turn.ts';

/** Ends a member's round or, with no member, the channel's match. Nothing is scored. */
export function stopGame(deps: Deps, actor: Actor, userId: string | undefined): Promise<Outcome> {
  return act(deps, actor, async (turn) => {
    if (userId === undefined) {
      const match = turn.tx.live('match', actor.channelId);
      return match ? { kind: 'match-stopped', ended: callOff(turn, match, 'stopped') } : refused('no-match-to-stop');
    }
    if (!(await openRoundOf(turn, userId))) return refused('no-round-to-stop');
    turn.tx.delete('round', userId);
    return { kind: 'round-stopped', userId };
  });
}

export function removeMember(deps: Deps, actor: Actor, userId: string): Promise<Outcome> {
  return act(deps, actor, async (turn) => {
    await strike(turn, userId);
    const member = await turn.tx.get('member', userId);
    if (member) turn.tx.put('member', userId, { ...member, tallies: {} });
    return { kind: 'member-removed', userId };
  });
}

/** Empties a mode's boards, or all. A new era voids the members' tallies without touching their records. */
export function resetBoards(deps: Deps, actor: Actor, mode: Mode | undefined): Promise<Outcome> {
  return act(deps, actor, (turn) => {
    const eras = { ...guildOf(turn).eras };
    for (const id of mode ? PERIODS.flatMap((period) => boardIdOf(mode, period) ?? []) : BOARD_IDS) {
      turn.tx.delete('board', id);
      eras[id] = (eras[id] ?? 0) + 1;
    }
    changeGuild(turn, { eras });
    return { kind: 'boards-reset', mode };
  });
}

export function exportBoards(deps: Deps, actor: Actor): Promise<Outcome> {
  return act(deps, actor, async (turn) => {
    const places: ExportedPlace[] = [];
    for (const period of PERIODS) {
      for (const mode of MODES) {
        const id = boardIdOf(mode, period);
        const rows = id ? (await boardOf(turn, id)).rows : [];
        places.push(...(await named(turn, rows)).map((place) => ({ ...place, mode, period })));
      }
    }
    return { kind: 'exported', places };
  });
}
