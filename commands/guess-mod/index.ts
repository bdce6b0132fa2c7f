import type { Command } from '../../src/discord/inbox/command.ts';
import { block, remove, stop, unblock } from './members.ts';

export const guessMod: Command = {
  name: 'guess-mod',
  description: 'mod',
  onlyFor: 'moderators',
  subcommands: [stop, remove, block, unblock],
};
