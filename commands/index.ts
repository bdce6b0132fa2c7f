import type { Command } from '../src/bot/inbox/command.ts';
import { guess } from './guess/index.ts';
import { guessAdmin } from './guess-admin/index.ts';
import { guessMod } from './guess-mod/index.ts';
import { highscores } from './highscores.ts';
import { stats } from './stats.ts';

/** The one list that serves both routing and registration. */
export const COMMANDS: readonly Command[] = [guess, highscores, stats, guessMod, guessAdmin];
