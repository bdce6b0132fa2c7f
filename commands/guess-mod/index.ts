import { decideOnGiveaway } from '../../src/actions/giveaway.ts';
import { stopMatch } from '../../src/actions/moderation.ts';
import type { Command } from '../../src/bot/inbox/command.ts';
import { giveaway } from './giveaway.ts';
import { block, blocked, log, remove, stop, unblock } from './members.ts';

export const guessMod: Command = {
  name: 'guess-mod',
  description: 'mod',
  onlyFor: 'moderators',
  subcommands: [giveaway, stop, remove, block, unblock, blocked, log],
  // These answer the question that `stop` asks, also when it was asked by `/guess-admin stop`.
  components: {
    'call-off': async ({ deps, actor, replace }, [id = '']) =>
      replace(await decideOnGiveaway(deps, actor, id, 'call-off')),
    draw: async ({ deps, actor, replace }, [id = '']) => replace(await decideOnGiveaway(deps, actor, id, 'draw')),
    reopen: async ({ deps, actor, replace }, [id = '']) => replace(await decideOnGiveaway(deps, actor, id, 'reopen')),
    stop: async ({ deps, actor, replace }, [id = '']) => replace(await stopMatch(deps, actor, id)),
  },
};
