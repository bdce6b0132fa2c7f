import { userMention } from 'discord.js';
import type { Outcome } from '../../steps/outcomes.ts';
import { channelList, exportView, settingLines } from './admin.ts';
import { standingsView } from './board.ts';
import { duelWon, invitation, matchCard, matchEnded, matchFreeMiss, matchMiss, matchStatus, raceWon } from './match.ts';
import { lines } from './parts.ts';
import { recapView } from './recap.ts';
import { roundCard, roundEnd, roundFreeMiss, roundMiss, roundStatus } from './round.ts';
import { statsView } from './stats.ts';
import { note, type Scene, type View } from './view.ts';

export function viewOf(outcome: Outcome, scene: Scene): View {
  const { text } = scene;
  switch (outcome.kind) {
    case 'round-started':
      return roundCard(outcome, scene);
    case 'round-status':
      return roundStatus(outcome.round, scene);
    case 'round-already-open':
      return roundStatus(outcome.round, scene, text.round.alreadyOpen);
    case 'round-miss':
      return roundMiss(outcome, scene);
    case 'round-free-miss':
      return roundFreeMiss(outcome.round, scene);
    case 'round-ended':
      return roundEnd(outcome, scene);
    case 'daily-done':
      return note(text.daily.done(`\`${outcome.zone}\``));
    case 'duel-invited':
      return invitation(outcome, scene);
    case 'race-started':
    case 'duel-started':
      return matchCard(outcome, scene);
    case 'match-status':
      return matchStatus(outcome.match, scene);
    case 'match-miss':
      return matchMiss(outcome, scene);
    case 'match-free-miss':
      return matchFreeMiss(outcome, scene);
    case 'race-won':
      return raceWon(outcome, scene);
    case 'duel-won':
      return duelWon(outcome, scene);
    case 'match-ended':
      return matchEnded(outcome, scene);
    case 'stats':
      return statsView(outcome, scene);
    case 'recap':
      return recapView(outcome, scene);
    case 'standings':
      return standingsView(outcome, scene);
    case 'settings-saved':
      return note(lines(text.admin.saved, settingLines(outcome.settings, text)));
    case 'round-stopped':
      return note(text.admin.roundStopped(userMention(outcome.userId)));
    case 'match-stopped':
      return note(text.admin.matchStopped);
    case 'member-removed':
      return note(text.admin.removed(userMention(outcome.userId)));
    case 'boards-reset':
      return note(outcome.mode ? text.admin.emptiedOne(text.modes[outcome.mode]) : text.admin.emptiedAll);
    case 'exported':
      return exportView(outcome, text);
    case 'wrong-channel':
      return note(text.notes.wrongChannel(channelList(outcome.allowedChannels)));
    case 'bad-max':
      return note(text.notes.badMax(outcome.allowed));
    case 'refused':
      return note(text.refusals[outcome.why]);
  }
}
