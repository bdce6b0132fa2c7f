import type { Command } from '../../src/bot/inbox/command.ts';
import { daily } from './daily.ts';
import { duel } from './duel.ts';
import { forget } from './forget.ts';
import { help } from './help.ts';
import { number } from './number.ts';
import { quit } from './quit.ts';
import { race } from './race.ts';
import { start } from './start.ts';
import { status } from './status.ts';

export const guess: Command = {
  name: 'guess',
  description: 'guess',
  subcommands: [start, daily, race, duel, number, quit, status, help, forget],
};
