import type { Command } from '../../src/bot/inbox/command.ts';
import { giveaway } from '../guess-mod/giveaway.ts';
import { log, remove, stop } from '../guess-mod/members.ts';
import { erase, exportCsv, reset } from './data.ts';
import { champion, digest, standingRace } from './events.ts';
import { channel, language, settings, timezone } from './settings.ts';

export const guessAdmin: Command = {
  name: 'guess-admin',
  description: 'admin',
  onlyFor: 'managers',
  subcommands: [
    settings,
    channel,
    timezone,
    language,
    standingRace,
    digest,
    champion,
    // Discord hides `/guess-mod` from a member who has only Manage Server.
    giveaway,
    stop,
    remove,
    reset,
    exportCsv,
    erase,
    log,
  ],
};
