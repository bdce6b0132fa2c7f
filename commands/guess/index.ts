import type { Command } from '../../src/discord/command.ts';
import { help } from './help.ts';
import { number } from './number.ts';
import { quit } from './quit.ts';
import { start } from './start.ts';
import { status } from './status.ts';

export const guess: Command = {
  name: 'guess',
  description: 'guess',
  subcommands: [start, number, quit, status, help],
};
