import { STORE_MISHAPS } from '../moves/members.ts';
import { KILLS } from '../moves/outages.ts';
import { MEMBERS } from '../stage.ts';
import { again, PLAY, rangeFor, secretFor } from './play.ts';

/** What goes wrong, each with how often it does. */
export const FAULTS = {
  restart: [
    0.5,
    (at) => `bot restarts after ${at.oneOf([0, 30, 700, 90_000, 800_000])} s${at.oneOf(['', ' from a backup'])}`,
  ],
  kill: [0.8, kill],
  cut: [0.8, cut],
  outage: [0.5, (at) => `the server is unavailable for ${at.oneOf([5, 90, 700])} s`],
  storeMishap: [
    1.5,
    (at) => [
      `the store ${at.oneOf(Object.keys(STORE_MISHAPS))}`,
      at.oneOf([guessLater(at.playerChannel, at), at.choose]),
    ],
  ],
  storeDown: [0.3, (at) => `the store is down for ${at.oneOf([5, 90, 700])} s`],
  interruption: [1, interruption],
  unplayableDuel: [0.15, unplayableDuel],
  resultsPileUp: [0.15, resultsPileUp],
  crowd: [1.5, crowd],
  straggler: [1, straggler],
  // Most moves change nothing the second time, but a mention of the bot would be answered again.
  repeat: [
    1.5,
    (at) => ['Discord delivers the next event twice', at.chance(25) ? `${at.anyone} types @bot play` : at.choose],
  ],
  reply: [1.5, (at) => `Discord's next reply is ${at.oneOf(['lost', 'expired', 'unconfirmed'])}`],
  fault: [2, fault],
  unreadable: [0.2, () => 'Discord sends an event that cannot be read'],
  deleteRole: [0.15, (at) => `@${at.oneOf(at.roles)} is deleted and made anew`],
};

const guessLater = (channel, at) => () => PLAY.guess[1](at.situationIn(channel));

function kill(at) {
  if (at.chance(20)) return 'bot is killed';
  const plan = `bot will be killed ${at.oneOf(Object.keys(KILLS))}`;
  return [plan, at.oneOf([guessLater(at.playerChannel, at), at.choose, `clock skips ${at.oneOf([58, 130, 900])} s`])];
}

const numberFor = ({ game, playerName, oneOf, between }) => {
  const { low, high } = rangeFor(game, playerName);
  return oneOf([secretFor(game, playerName), between(low, high)]);
};

const isGuessable = (game) => game && game.kind !== 'invitation';

function cut(at) {
  const guess = isGuessable(at.game) && at.chance(50) ? [`${at.player} types ${numberFor(at)}, which is held up`] : [];
  const ending = at.oneOf(['resumes', 'resumes', 'starts a new session']);
  return [
    ...guess,
    `the gateway ${at.oneOf(['is cut', 'is half-open'])} for ${at.oneOf([5, 90, 700])} s and ${ending}`,
  ];
}

/** A game begins, something goes wrong while it waits for a move, and its time then runs out, or nearly does. */
function interruption(at) {
  const { anyone, channel, member, oneOf } = at;
  const rival = oneOf(MEMBERS.filter((name) => name !== member));
  const [opening, seconds] = oneOf([
    [[`${anyone} /guess duel opponent:@${rival}`, `${rival} ${channel} presses accept`], 60],
    [[`${anyone} /guess duel opponent:@${rival}`, `${rival} ${channel} presses accept`], 60],
    [[`${anyone} /guess duel opponent:@${rival}`], 120],
    [[`${anyone} /guess race max:100`], 600],
    [[`${anyone} /guess start ${at.preset}`], 600],
  ]);
  const trouble = oneOf([
    () => cut(at),
    () => oneOf([FAULTS.restart, FAULTS.outage, FAULTS.storeDown])[1](at),
    () => [`Discord answers posts in ${channel} with ${oneOf([403, 502])}`, `${anyone} types 5000`],
    () => [
      `${channel} is closed to the bot`,
      `clock skips ${oneOf([30, 90, 700])} s`,
      `${channel} is opened to the bot`,
    ],
    () => `${anyone} types 5000`,
  ]);
  const wait = `clock skips ${seconds - oneOf([0, 2, 5])} s`;
  return [...opening, 'clock skips 20 s', trouble, wait, `${anyone} types 15`];
}

/** A member starts rounds where the bot cannot post, and ends them from any channel. */
function resultsPileUp({ anyone, member, channel, channels, oneOf }) {
  const quit = (player) => [`${player} /guess status`, `${player} presses quit`];
  const round = () => [`${anyone} /guess start hard`, ...quit(`${member} ${oneOf(channels)}`)];
  return [`${channel} is closed to the bot`, round, round, round, `${channel} is opened to the bot`];
}

function unplayableDuel({ anyone, channel, member, oneOf }) {
  const rival = oneOf(MEMBERS.filter((name) => name !== member));
  const duel = [`${anyone} /guess duel opponent:@${rival}`, `${rival} ${channel} presses accept`];
  return [...duel, `${channel} is closed to the bot`, 'clock skips 700 s', `${channel} is opened to the bot`];
}

/** A few moves in one channel, whose answers wait together. */
function crowd(at) {
  const move = () => (at.chance(40) ? again(at) : at.choose(at.playerChannel));
  return ['Discord slows down', ...Array(at.between(4, 12)).fill(move), 'Discord catches up'];
}

/** A guess that arrives behind other moves, or after a deadline. */
function straggler(at) {
  if (!isGuessable(at.game)) return undefined;
  const others = Array.from({ length: 14 }, () => `${at.oneOf(MEMBERS)} ${at.gameChannel} types 0`);
  const meanwhile = at.oneOf([
    [at.choose, at.choose],
    ['clock drifts 60 s unnoticed'],
    at.game.kind === 'race' ? others : [],
  ]);
  return [`${at.player} types ${numberFor(at)}, which is held up`, ...meanwhile, 'Discord delivers what it held up'];
}

function fault(at) {
  const closed = at.oneOf(at.server.channels.filter(({ isClosed, isDeleted }) => isClosed && !isDeleted));
  if (closed && at.chance(70)) return `${closed.name.replace(/\d+$/, '')} is opened to the bot`;
  return at.oneOf([
    `Discord answers posts in ${at.playerChannel} with ${at.oneOf(['403', '502', '504', '502, 504, 502', '504, 403'])}`,
    `Discord answers posts in ${at.playerChannel} with ${at.oneOf(['429', '429, 429', '504, 429'])}`,
    `Discord answers posts in ${at.playerChannel} with 403`,
    `Discord answers changes of role with ${at.oneOf([403, 429, 502])}`,
    'Discord recovers',
    'Discord recovers',
    `${at.playerChannel} is closed to the bot`,
    '#lobby is deleted and made anew',
  ]);
}
