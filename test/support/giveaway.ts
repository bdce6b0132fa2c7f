import { createHash } from 'node:crypto';
import { SALT, startGameWithRoles } from './game.ts';

/** A giveaway whose secret is 500 and whose deadline is in an hour, unless its options say otherwise. */
export async function startGiveaway(options = '', gameOptions = {}) {
  const { game, role, admin: host } = await startGameWithRoles(gameOptions);
  const [alice, bob] = [game.player('alice'), game.player('bob')];
  game.draws.push(500);
  const card = await host.slash(`/guess-mod giveaway prize:Teapot ${options}`);
  return {
    game,
    role,
    host,
    alice,
    bob,
    card,
    log: async () => (await host.slash('/guess-admin log')).text,

    /** Makes a member for each letter, and enters them with a guess that is `step` further away than the last. */
    async entrants(letters, step = 1) {
      const members = [...letters].map((name) => game.player(name));
      for (const [index, member] of members.entries()) await member.enter(card, 501 + index * step);
      return members;
    },
  };
}

export function leaveServer(game, members) {
  for (const { user } of members) user.hasLeft = true;
  // The bot can learn who has left only by asking, so these refusals are expected.
  game.discord.on('refused', (reason) => reason.includes('Unknown Member') && game.refusals.pop());
}

const lotOf = ({ user }) => createHash('sha256').update(`${SALT}:${user.id}`).digest('hex');

export const byLot = (members) => members.toSorted((a, b) => (lotOf(a) < lotOf(b) ? -1 : 1));
