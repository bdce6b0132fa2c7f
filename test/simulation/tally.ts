/** A run's last line counts these. */
const HEADLINES = ['rounds', 'duels', 'races', 'giveaways', 'digests', 'restarts', 'kills', 'gateway cuts'];

/** The limits on a member that must always hold. A run that never reaches one has not tried it. */
const LIMITS = [
  'second dailies refused',
  'eleventh weekly rounds',
  'unrated duels won',
  'sixth races refused',
  'sixth pointers withheld',
  'giveaway guesses past the limit',
  'moves by blocked members',
  'moves by muted members',
  'blocked entrants passed over',
  'blocked leaders passed over',
  'invitations refused as too soon',
];

/** Each of these must happen in `npm test`. */
export const EVENTS = [
  ...HEADLINES,
  ...LIMITS,
  ...['won', 'lost', 'strayed', 'quit', 'timed out'].map((ending) => `rounds ${ending}`),
  ...['hit', 'quit', 'silence'].map((by) => `duels won by ${by}`),
  ...['is cut', 'is half-open'].flatMap((how) => [
    `gateway that ${how} and resumes`,
    `gateway that ${how} and starts a new session`,
  ]),
  ...[
    'dailies left idle',
    'idle dailies taken up',
    'streaks continued',
    'streaks kept over a missed day',
    'streaks kept over an outage',
    'streaks kept after a loss',
    "the daily's champions announced",
    'champions announced after Monday',
    "champions' roles turned off",
    'rounds without a guess',
    'streaks kept over a short day',
    'late numbers told',
    'recaps',
  ],
  ...[
    'guesses beside a race',
    'race guesses beside a paused round',
    'rounds paused by their own player',
    'numbers that a paused round did not take',
    "guesses by a paused round's own buttons",
    'rounds continued',
    'rounds continued in another channel',
    'quits with nothing to give up',
    'questions about which game to quit',
    'presses of an old button',
    "presses of another member's button",
  ],
  ...[
    'races won',
    'standing races',
    'duels resumed',
    'guesses in reply to a rival',
    'absent members not invited',
    'duels called off as unplayable',
    'giveaway guesses entered',
    'giveaways drawn',
    'giveaways drawn early',
    'giveaways reopened',
    'giveaways begun beside a match',
    'matches stopped beside a giveaway',
    'repeated giveaway guesses',
    'giveaway guesses after forget',
  ],
  ...['roles given', 'roles taken back', 'roles refused', 'roles deleted', 'channels deleted', 'past weeks listed'],
  ...[
    'games stopped',
    'members forgotten',
    'changes of time zone',
    'backups restored',
    'server outages',
    'store failures',
    'store outages',
  ],
  ...['replies lost', '429s', 'events delivered twice', 'moves that arrive together'],
];

/** How often each kind of event has happened. */
export class Tally {
  counts = Object.fromEntries(EVENTS.map((event) => [event, 0]));

  count(event) {
    if (!(event in this.counts)) throw new Error(`This event is not listed in the tally: ${event}`);
    this.counts[event]++;
  }

  toString() {
    return HEADLINES.map((event) => `${this.counts[event]} ${event}`).join(', ');
  }
}
