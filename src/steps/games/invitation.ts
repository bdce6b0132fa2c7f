import type { Invitation } from '../../records/games.ts';
import { hashedIdOf } from '../../store/keys.ts';
import { notePlaying } from '../members.ts';
import { type Outcome, refused } from '../outcomes.ts';
import type { Actor, Scope } from '../scope.ts';
import { fairDeadline, hasTimedOut } from './deadlines.ts';
import { beginDuel } from './duel.ts';
import type { KindOf } from './kind.ts';
import { alreadyInviting, endMatch, moveDeadline, refusalToStartMatch, saveMatch } from './matches.ts';
import { addressFrom } from './opening.ts';

const INVITATION_MS = 120_000;

/** How long a sender waits after an invitation fails, unless staff stopped it. This prevents endless pings. */
export const COOLDOWN_MS = 300_000;

const isParty = ({ players }: Invitation, userId: string): boolean => players.includes(userId);

export const INVITATION: KindOf<Invitation> = {
  admits: isParty,
  summary: (invitation) => invitation,
  mayQuit: ({ players: [senderId] }, userId) => senderId === userId,
  quit: (scope, { userId }, invitation) =>
    INVITATION.callOff(scope, invitation, invitation.players[0] === userId ? 'withdrawn' : 'declined'),
  isUnplayed: () => true,
  hasRunOut: (scope, invitation) => hasTimedOut(scope, invitation, INVITATION_MS),

  async checkDeadline(scope, invitation) {
    if (INVITATION.hasRunOut(scope, invitation)) await INVITATION.callOff(scope, invitation, 'lapsed');
    else moveDeadline(scope, invitation, fairDeadline(scope, invitation, INVITATION_MS));
  },

  callOff(scope, invitation, why) {
    if (why !== 'stopped') startCooldown(scope, invitation);
    return endMatch(scope, invitation, { kind: 'match-ended', why });
  },

  async withdraw(scope, invitation, userId, why) {
    if (isParty(invitation, userId))
      await INVITATION.callOff(scope, invitation, why === 'forgotten' ? 'withdrawn' : 'stopped');
  },
};

export function startCooldown({ tx, now }: Scope, { players: [senderId] }: Invitation): void {
  tx.put('cooldown', senderId, { dueAt: now + COOLDOWN_MS });
}

export function invitationFrom({ tx }: Scope, userId: string): Invitation | undefined {
  const invitations = tx.list('match').flatMap(([, match]) => (match.kind === 'invitation' ? match : []));
  return invitations.find(({ players }) => players[0] === userId);
}

export interface Opponent {
  readonly id: string;
  /** They have left the server or cannot see the channel. Discord says so with a command, but not with a button. */
  readonly isAbsent?: boolean;
}

/** Invites an opponent to a duel. If the opponent has already invited the actor, this accepts that invitation. */
export async function invite(scope: Scope, actor: Actor, opponent: Opponent, firstTurn?: string): Promise<Outcome> {
  const theirs = invitationFrom(scope, opponent.id);
  if (theirs?.players[1] === actor.userId && !INVITATION.hasRunOut(scope, theirs)) {
    return beginDuel(scope, actor, { ...theirs, firstTurn: theirs.firstTurn ?? firstTurn });
  }
  if (opponent.isAbsent) return refused('opponent-absent');
  const refusal = refusalToStartMatch(scope, actor) ?? refusalToInvite(scope, actor);
  if (refusal) return refusal;
  const invitation: Invitation = {
    kind: 'invitation',
    ...addressFrom(actor),
    players: [actor.userId, opponent.id],
    firstTurn,
    dueAt: scope.now + INVITATION_MS,
  };
  saveMatch(scope, invitation);
  await notePlaying(scope, actor, 'duel');
  return { kind: 'duel-invited', invitation };
}

function refusalToInvite(scope: Scope, { userId }: Actor): Outcome | undefined {
  const open = invitationFrom(scope, userId);
  if (open) return alreadyInviting(open);
  const until = Math.max(
    ...[userId, hashedIdOf(scope.guildId, userId)].map((id) => scope.tx.live('cooldown', id)?.dueAt ?? 0),
  );
  return until > scope.now ? { kind: 'invitation-too-soon', until } : undefined;
}
