import { userMention } from 'discord.js';
import type { Outcome } from '../steps/outcomes.ts';
import { boardView, morePlacesView } from './board.ts';
import { digestView } from './digest.ts';
import { duelCard, duelInvitation, duelResumed, duelWon } from './duel.ts';
import { exportView } from './export.ts';
import { forgetQuestion } from './forget.ts';
import {
  buttonOnly,
  giveawayCard,
  giveawayRestored,
  giveawayStopQuestion,
  giveawayWon,
  guessEntered,
  guessNotEntered,
} from './giveaway.ts';
import { blockedView, logView } from './log.ts';
import { matchEnded, matchFreeMiss, matchMiss } from './match.ts';
import { guessForm } from './modal.ts';
import { atAndFromNow, channelList, fromNow } from './parts.ts';
import { raceCard, raceWon, standingRaceCard } from './race.ts';
import { recapView } from './recap.ts';
import { roleNotGiven } from './roles.ts';
import { dailyQuitQuestion, pausedNote, roundFreeMiss, roundMiss } from './round.ts';
import { roundCard } from './round-card.ts';
import { roundEnd, roundTimedOut } from './round-end.ts';
import { championView, settingsSavedView } from './settings.ts';
import { statsView } from './stats.ts';
import { quitQuestion, statusView } from './status.ts';
import { type Audience, note, type View } from './view.ts';

export function viewOf(outcome: Outcome, audience: Audience): View {
  const { text } = audience;
  switch (outcome.kind) {
    case 'round-started':
      return roundCard(outcome, audience);
    case 'round-status':
    case 'match-status':
      return statusView(outcome.status, audience);
    case 'quit-unclear':
      return quitQuestion(outcome.status, audience);
    case 'round-already-open':
      return statusView(outcome.status, audience, { after: text.round.alreadyOpen });
    case 'round-miss':
      return roundMiss(outcome, audience);
    case 'round-free-miss':
      return roundFreeMiss(outcome, audience);
    case 'guess-form':
      return guessForm(outcome, audience);
    case 'round-ended':
      return roundEnd(outcome, audience);
    case 'round-timed-out':
      return roundTimedOut(outcome, audience);
    case 'daily-aside':
      return pausedNote(audience, text.daily.idle);
    case 'daily-quit-asked':
      return dailyQuitQuestion(outcome, audience);
    case 'daily-done':
      return note(text.daily.done(atAndFromNow(outcome.nextAt)));
    case 'duel-invited':
      return duelInvitation(outcome, audience);
    case 'invitation-too-soon':
      return note(text.duel.tooSoon(fromNow(outcome.until)));
    case 'race-too-soon':
      return note(text.race.tooSoon(fromNow(outcome.until)));
    case 'race-started':
      return raceCard(outcome, audience);
    case 'standing-race-started':
      return standingRaceCard(outcome, audience);
    case 'duel-started':
      return duelCard(outcome, audience);
    case 'duel-resumed':
      return duelResumed(outcome, audience);
    case 'match-miss':
      return matchMiss(outcome, audience);
    case 'match-free-miss':
      return matchFreeMiss(outcome, audience);
    case 'race-won':
      return raceWon(outcome, audience);
    case 'duel-won':
      return duelWon(outcome, audience);
    case 'giveaway-started':
      return giveawayCard(outcome, audience);
    case 'giveaway-miss':
      return guessEntered(outcome, audience);
    case 'giveaway-free-miss':
      return guessNotEntered(outcome, audience);
    case 'giveaway-button-only':
      return buttonOnly(outcome, audience);
    case 'giveaway-restored':
      return giveawayRestored(outcome, audience);
    case 'giveaway-won':
      return giveawayWon(outcome, audience);
    case 'giveaway-stop-asked':
      return giveawayStopQuestion(outcome, audience);
    case 'giveaway-closed':
      return note(text.giveaway.closed);
    case 'giveaway-reopened':
      return note(text.giveaway.reopened);
    case 'role-not-given':
      return roleNotGiven(outcome, audience);
    case 'match-ended':
      return matchEnded(outcome, audience);
    case 'digest':
      return digestView(outcome, audience);
    case 'stats':
      return statsView(outcome, audience);
    case 'recap':
      return recapView(outcome, audience);
    case 'standings':
      return boardView(outcome, audience);
    case 'more-places':
      return morePlacesView(outcome, audience);
    case 'forget-asked':
      return forgetQuestion(outcome, audience);
    case 'forgotten':
      return note(text.forget.done);
    case 'settings-saved':
      return settingsSavedView(outcome, audience);
    case 'champion-shown':
      return championView(outcome, text);
    case 'round-stopped':
    case 'invitation-stopped':
    case 'member-removed':
    case 'member-blocked':
    case 'member-unblocked':
    case 'member-erased':
    case 'nothing-to-erase':
      return note(text.done[outcome.kind](userMention(outcome.userId)));
    case 'blocked-list':
      return blockedView(outcome.userIds, text);
    case 'log':
      return logView(outcome.entries, text);
    case 'match-stopped':
      return note(text.admin.matchStopped);
    case 'boards-reset':
      return note(outcome.mode ? text.admin.emptiedOne(text.modes[outcome.mode]) : text.admin.emptiedAll);
    case 'exported':
      return exportView(outcome, text);
    case 'wrong-channel':
      return note(text.notes.wrongChannel(channelList(outcome.allowedChannels)));
    case 'bad-max':
      return note(text.notes.badMax(outcome.option ?? 'max', outcome.allowed));
    case 'refused': {
      const before = text.refusals[outcome.why];
      return outcome.status ? statusView(outcome.status, audience, { before }) : note(before);
    }
    default:
      // If the compiler reports an error here, the outcome that it names needs a case above.
      return outcome satisfies never;
  }
}
