import type { Command } from '../../src/bot/inbox/command.ts';
import { giveaway } from './giveaway.ts';
import { block, blocked, log, remove, stop, unblock } from './members.ts';

export const guessMod: Command = {
  name: 'guess-mod',
  description: 'mod',
  onlyFor: 'moderators',
  subcommands: [giveaway, stop, remove, block, unblock, blocked, log],
};
