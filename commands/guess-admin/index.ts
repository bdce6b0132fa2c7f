import type { Command } from '../../src/discord/inbox/command.ts';
import { exportCsv, remove, reset, stop } from './moderation.ts';
import { channel, language, settings, timezone } from './settings.ts';

export const guessAdmin: Command = {
  name: 'guess-admin',
  description: 'admin',
  isForManagers: true,
  subcommands: [settings, channel, timezone, language, stop, remove, reset, exportCsv],
};
