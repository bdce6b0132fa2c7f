import { N, says } from './reading.ts';

const ended = (kind, cause) => (story) =>
  story.ended.filter((end) => end.game.kind === kind && (!cause || end.cause === cause)).length;

const shown = (matches) => (story) => story.shown.filter(matches).length;

/** A run ends on these. */
const HEADLINES = {
  rounds: ended('round'),
  duels: ended('duel'),
  races: ended('race'),
  giveaways: ended('giveaway'),
  digests: shown(({ text }) => says(text, (t) => t.digest.streak(N))),
  restarts: ({ isRestart }) => isRestart,
};

/** A run in which one of these never happens has not tried the rules that rest on it. */
const EVENTS = {
  ...HEADLINES,
  'rounds won': ended('round', 'won'),
  'rounds timed out': ended('round', 'time'),
  'dailies put aside': ({ pauseDaily }) => pauseDaily.length,
  'dailies taken up': ({ takenUp }) => takenUp.length,
  'numbers spared': ({ isInGracePeriod }) => isInGracePeriod,
  'late numbers told': ({ lateNote }) => Boolean(lateNote),
  'moves beside a second game': ({ isNamed }) => isNamed,
  'duels won': ended('duel', 'won'),
  'duels forfeited': ended('duel', 'time'),
  'races won': ended('race', 'won'),
  'giveaways drawn': ended('giveaway', 'time'),
  'giveaway guesses entered': ({ meant, verdict }) => meant?.kind === 'giveaway' && verdict === 'miss',
  'backups restored': ({ isRestore }) => isRestore,
  outages: ({ isBack }) => isBack,
  'guesses held up': ({ act, meant }) => Boolean(meant) && act.sentAt < act.at,
  'games stopped': (story) => story.ended.filter(({ cause }) => cause === 'stopped').length,
  'members forgotten': ({ forgotten }) => Boolean(forgotten),
  'changes of zone': ({ before, after }) => before.settings.timeZone !== after.settings.timeZone,
  'champions crowned': ({ before, after }) =>
    !before.settings.champion?.holderId && Boolean(after.settings.champion?.holderId),
  'replies lost': ({ act }) => act?.isReplyLost,
  'messages merged': shown(({ parts }) => parts.length > 1),
  recaps: shown(({ text }) => says(text, (t) => t.recap.skill(N))),
};

/** How often each kind of event has happened. */
export class Tally {
  counts = Object.fromEntries(Object.keys(EVENTS).map((name) => [name, 0]));

  count(story) {
    for (const [name, countIn] of Object.entries(EVENTS)) this.counts[name] += Number(countIn(story) ?? 0);
  }

  toString() {
    return Object.keys(HEADLINES)
      .map((name) => `${this.counts[name]} ${name}`)
      .join(', ');
  }
}
