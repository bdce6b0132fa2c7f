import { controlsFor } from '../moves/acts.ts';
import { MEMBERS } from '../stage.ts';
import { firstName } from './index.ts';

/** Members' moves, each with how often it is made. */
export const PLAY = {
  guess: [30, guess],
  start: [
    8,
    (at) => `${at.anyone} /guess start ${at.chance(85) ? at.preset : `custom max:${at.oneOf([2, 10, 5000])}`}`,
  ],
  daily: [5, (at) => `${at.anyone} /guess daily`],
  race: [2, (at) => `${at.anyone} /guess race max:${at.oneOf([10, 100, 1000])}`],
  duel: [4, duel],
  oneshot: [0.5, (at) => [`${at.anyone} /guess start oneshot`, `${at.anyone} types ${at.between(5, 25)}`]],
  lateNumber: [0.2, (at) => [`${at.anyone} /guess start ${at.preset}`, 'clock skips 600 s', `${at.anyone} types 15`]],
  leave: [1, (at) => `${at.member} leaves the server`],
  stray: [4, (at) => `${at.anyone} ${at.oneOf(['types ', '/guess number value:'])}${at.between(-2, 110)}`],
  word: [
    4,
    (at) => `${at.player} types ${at.oneOf(['y', 'y', 'y', 'yes', 'n', 'quit', 'quit', 'hello', '2.5', '-1'])}`,
  ],
  address: [1, address],
  manyMentions: [
    0.15,
    (at) => [...Array(6).fill(`${at.anyone} types @bot play`), 'clock skips 53 s', `${at.anyone} types @bot play`],
  ],
  again: [2, again],
  quit: [2, (at) => `${at.chance(70) ? at.player : at.anyone} /guess quit`],
  press: [12, press],
  look: [5, look],
  forget: [1, (at) => [`${at.player} /guess forget`, `${at.player} presses forget`]],
  together: [3, together],
  wait: [3, wait],
  turn: [2, turn],
  manyRounds: [0.2, manyRounds],
  manyDuels: [0.2, manyDuels],
  manyRaces: [0.2, manyRaces],
  dailyHabit: [0.3, dailyHabit],
  closeWeek: [0.3, closeWeek],
  pestering: [0.3, pestering],
  lateRacer: [0.4, lateRacer],
  continue: [4, continueRound],
  newRace: [0.5, newRace],
  silentLoser: [0.2, silentLoser],
};

export const rangeFor = (game, member) => game.ranges?.[game.players.indexOf(member)] ?? game.range;
export const secretFor = (game, member) => game.secrets?.[game.players.indexOf(member)] ?? game.secret;

function guess(at) {
  const { game, player, playerName } = at;
  if (!game) return undefined;
  if (game.kind === 'invitation') {
    const [sender, invited] = game.players;
    if (at.chance(15)) return `${invited} ${at.playerChannel} /guess duel opponent:@${sender}`;
    return `${invited} ${at.gameChannel} presses ${at.chance(85) ? 'accept' : 'decline'}`;
  }
  const { low, high } = rangeFor(game, playerName);
  const value = at.chance(30) ? secretFor(game, playerName) : at.between(low - 1, high + 1);
  if (game.kind === 'giveaway' && at.chance(80)) return [`${player} presses guess`, `${player} enters ${value}`];
  return at.oneOf([
    `${player} types ${value}`,
    at.chance(70) ? `${player} types ${value}` : dressedUp(at, value),
    `${player} /guess number value:${value}`,
    [`${player} presses guess${at.oneOf(['', '', ' 1 back'])}`, `${player} enters ${at.chance(90) ? value : 'many'}`],
    high - low < 25 && value >= 0 ? `${player} picks ${value}` : `${player} types ${value}`,
  ]);
}

/** A guess that is typed as a correction, with a mention, after a long dash, or in reply to another member. */
function dressedUp({ player, playerName, oneOf }, value) {
  const other = oneOf(MEMBERS.filter((name) => name !== playerName));
  const ways = [`~~4~~${value}`, `~~${value}~~`, `${value} @bot`, `—${Math.abs(value)}`];
  return `${player} types ${oneOf([...ways, ...Array(4).fill(`${value} in reply to ${other}`)])}`;
}

/** Duels are mostly between the same few members, so that invitations cross. */
function duel(at) {
  const few = MEMBERS.slice(0, at.oneOf([2, 3, MEMBERS.length]));
  return `${at.oneOf(few)} ${at.channel} /guess duel opponent:@${at.oneOf(few)}`;
}

/** Any button or menu, new or old, is used by its owner or by anyone else. */
function press(at) {
  const { named } = at.stage;
  const controls = controlsFor(at.stage, { user: named.get(at.playerName), channel: named.get(at.playerChannel) });
  const index = at.between(0, at.oneOf([1, 5, 40]));
  const control = controls[index];
  if (!control) return undefined;
  if (control.options) return `${at.player} picks ${at.oneOf(control.options).value}`;
  const nameOf = ({ custom_id }) => custom_id.split(':')[0];
  const back = controls.slice(0, index).filter((other) => nameOf(other) === nameOf(control)).length;
  return `${at.player} presses ${nameOf(control)}${back > 0 ? ` ${back} back` : ''}`;
}

function look(at) {
  return at.oneOf([
    `${at.player} /guess status`,
    `${at.anyone} /guess status`,
    `${at.anyone} /guess help`,
    `${at.anyone} presses recap`,
    `${at.player} presses give-up`,
    `${at.anyone} /highscores${at.oneOf(['', '', ' period:week', ' period:past'])}`,
    `${at.anyone} /highscores mode:${at.mode}${at.oneOf(['', ' period:all', ' period:week', ' period:past'])}`,
    `${at.anyone} /stats member:@${at.oneOf(MEMBERS)}`,
    `${at.admin} /guess-admin export`,
    `${at.admin} /guess-admin export`,
    `${at.admin} /guess-admin ${at.oneOf(['settings', 'log'])}`,
  ]);
}

export function again({ server, oneOf }) {
  const { name, offer } = oneOf(server.members.filter((member) => member.offer)) ?? {};
  return offer && `${name} ${offer.channel.replace(/\d+$/, '')} types ${oneOf(['y', 'y', 'yes'])}`;
}

function together(at) {
  const makers = [guess, guess, guess, guess, PLAY.start[1], PLAY.daily[1], PLAY.race[1], PLAY.quit[1], duel];
  const moves = Array.from({ length: at.between(2, 6) }, () => at.oneOf(makers)(at.situationIn(at.playerChannel)));
  return moves.filter((move) => typeof move === 'string').join(' & ') || undefined;
}

function wait(at) {
  if (at.chance(20)) return `clock drifts ${at.oneOf([5, 60])} s unnoticed`;
  return `clock skips ${at.oneOf([3, 5, 8, 10, 58, 130, 598, 900])} s`;
}

/** Goes to just before the turn of a day or a week, makes a few moves, and then crosses it. */
function turn({ oneOf, chance, choose }) {
  const skip = `clock skips to ${oneOf([1, 4, 20])} s before ${chance(25) ? 'Monday' : 'midnight'}`;
  return [skip, choose, choose, choose, 'clock skips 20 s'];
}

/** A move that wins whatever round the member has open by then. */
export const winRound = (at) => () => {
  const { round } = at.server.member(at.member);
  return round && `${at.anyone} /guess number value:${round.secret}`;
};

/** One member plays past the week's ten rounds. */
function manyRounds(at) {
  const round = () => [
    `${at.anyone} /guess start ${at.preset}`,
    at.chance(85) ? winRound(at) : `${at.anyone} presses quit`,
  ];
  return Array.from({ length: 13 }, round).flat();
}

/** Several members score, and the leader may be blocked just before or just after the week ends. */
function closeWeek(at) {
  const wins = Array.from({ length: 4 }, () => at.situationIn(at.channel)).flatMap((other) => [
    `${other.anyone} /guess start ${at.preset}`,
    winRound(other),
  ]);
  const [block, unblock] = ['block', 'unblock'].map((verb) => () => {
    const leader = at.server.boards.ranking(`${at.preset} week`)[0]?.[0] ?? at.server.boards.championOf(at.preset);
    at.leader ??= leader;
    return at.leader && `${at.admin} /guess-mod ${verb} member:@${at.leader}`;
  });
  const monday = ['clock skips to 1 s before Monday', 'clock skips 5 s'];
  const list = `${at.anyone} /highscores mode:${at.preset} period:past`;
  return [...wins, ...(at.chance(60) ? [block, ...monday] : [...monday, block]), list, unblock, list];
}

/** One pair plays past the day's three rated duels, and then asks for a rematch of an older one. */
function manyDuels(at) {
  const rival = at.oneOf(MEMBERS.filter((name) => name !== at.member));
  const win = () => {
    const open = at.server.matches.find(({ kind, players }) => kind === 'duel' && players.includes(rival));
    return open && `${open.turn} ${at.channel} /guess number value:${secretFor(open, open.turn)}`;
  };
  const duel = (invitation) => [`${at.anyone} ${invitation}`, `${rival} ${at.channel} presses accept`, win];
  return [...Array(4).fill(`/guess duel opponent:@${rival}`), `presses rematch ${at.between(1, 3)} back`].flatMap(duel);
}

/** One member starts more than five races, and tries again before or after the wait. */
function manyRaces(at) {
  const start = `${at.anyone} /guess race max:10`;
  const forget = at.chance(30) ? [`${at.anyone} /guess forget`, `${at.anyone} presses forget`] : [];
  const races = Array(5).fill([start, `${at.admin} /guess-mod stop`]);
  return [...races.flat(), ...forget, start, `clock skips ${at.oneOf([570, 590])} s`, start];
}

/** An invitation comes to nothing, and its sender tries again before or after the wait. */
function pestering(at) {
  const rival = at.oneOf(MEMBERS.filter((name) => name !== at.member));
  const invite = `${at.anyone} /guess duel opponent:@${rival}`;
  const end = at.oneOf([
    `${rival} ${at.channel} presses decline`,
    `${at.anyone} /guess quit`,
    'clock skips 120 s',
    `${at.channel} is deleted and made anew`,
  ]);
  return [invite, end, `clock skips ${at.oneOf([5, 290, 300])} s`, invite];
}

/** A few members win, lose or miss the daily over several days, while the bot is stopped or staff step in now and then. */
function dailyHabit(at) {
  const players = [at, at.situationIn(at.channel)];
  const miss =
    ({ member, anyone }) =>
    () => {
      const { round } = at.server.member(member);
      return (
        round &&
        `${anyone} /guess number value:${round.secret === round.range.low ? round.range.high : round.range.low}`
      );
    };
  const play = (one) => {
    const win = [...(at.chance(50) ? [miss(one)] : []), winRound(one)];
    const loss = [`${one.anyone} /guess quit`, `${one.anyone} presses give-up`];
    return at.chance(75)
      ? [`${one.anyone} /guess daily`, ...(at.chance(75) ? win : loss)]
      : `${one.anyone} /guess status`;
  };
  const upset = () =>
    at.oneOf([
      `bot restarts after ${at.oneOf([170_000, 260_000, 350_000])} s`,
      `bot restarts after ${at.oneOf([170_000, 260_000])} s`,
      [`${at.anyone} /guess forget`, `${at.anyone} presses forget`],
      `${at.admin} /guess-mod remove member:@${at.member}`,
      [`${at.admin} /guess-admin reset mode:daily`, `${at.admin} presses reset`],
      `${at.admin} /guess-admin timezone zone:${at.oneOf(['UTC', 'Asia/Tokyo', 'America/New_York'])}`,
    ]);
  const day = () => [
    ...players.flatMap(play),
    `${at.anyone} /highscores mode:daily`,
    at.chance(35) ? upset : at.choose,
    'clock skips to 1 s before midnight',
    at.choose,
  ];
  return Array.from({ length: 5 }, day).flat();
}

/** A member with a round types a number just after a race has ended. */
function lateRacer(at) {
  const finish = () => {
    const race = at.server.matches.find(({ kind, channel }) => kind === 'race' && channel.startsWith(at.channel));
    return race && `${at.oneOf(MEMBERS)} ${at.channel} types ${race.secret}`;
  };
  const start = [
    `${at.anyone} /guess start ${at.preset}`,
    `${at.chance(60) ? at.member : at.oneOf(MEMBERS)} ${at.channel} /guess race max:100`,
  ];
  return [...start, finish, `clock skips ${at.oneOf([0, 7, 8])} s`, `${at.anyone} types 15`];
}

/** A member continues a paused round or an idle daily, now and then from another channel. */
function continueRound({ server, oneOf, chance, channel }) {
  const round = oneOf(server.members.flatMap(({ round, idleDaily }) => (round?.isPaused ? round : (idleDaily ?? []))));
  if (!round) return undefined;
  const player = `${round.owner} ${chance(75) && round.channel ? firstName(round.channel) : channel}`;
  return [`${player} /guess status`, `${player} presses continue`];
}

/** Both players of a duel have a round, say nothing, and type numbers after the duel is forfeited. */
function silentLoser(at) {
  const rival = `${at.oneOf(MEMBERS.filter((name) => name !== at.member))} ${at.channel}`;
  const both = (move) => [`${at.anyone} ${move}`, `${rival} ${move}`];
  const duel = [`${rival} /guess duel opponent:@${at.member}`, `${at.anyone} presses accept`];
  return [
    ...both('/guess start easy'),
    ...duel,
    'clock skips 130 s',
    at.choose,
    ...both('types 15'),
    ...both('types 60'),
  ];
}

/** A race begins beside a member's round, and they type a number that fits both. */
function newRace(at) {
  const race = `${at.oneOf(MEMBERS)} ${at.channel} /guess race max:100`;
  const guessing = () => `${at.anyone} types ${at.between(10, 20)}`;
  return [
    `${at.anyone} /guess start ${at.preset}`,
    race,
    guessing,
    `${at.anyone} presses continue`,
    guessing,
    `${at.anyone} presses guess 1 back`,
    guessing,
  ];
}

/** A message starts with a mention of the bot. */
function address({ player, oneOf }) {
  return `${player} types @bot ${oneOf(['play', 'is it 20?', 'is it 20?', '15', 'quit', 'y', 'n'])}`;
}
