// Chooses moves. Uniform ones would hardly ever finish a game, so most are made by a player of an open one, who peeks.

import { controlsFor } from './moves.ts';
import { isPlayerOf, rangeFor, secretFor } from './saved.ts';
import { CHANNELS, MEMBERS, ROLES } from './stage.ts';

const PRESETS = ['easy', 'normal', 'hard', 'hell', 'oneshot', 'liar'];
const MODES = [...PRESETS, 'custom', 'daily', 'race', 'duel'];
const LANGUAGES = ['en-US', 'es-ES', 'pt-BR', 'zh-CN', 'auto', 'auto'];
const ZONES = ['UTC', 'America/New_York', 'America/Los_Angeles', 'Asia/Kolkata', 'Asia/Tokyo', 'Pacific/Auckland'];

/**
 * Each kind of move, with how often it is made. A maker returns a line, a list of them, or none where it does not fit.
 * In a list, a function stands for moves that are chosen only when their time comes.
 */
const KINDS = {
  guess: [30, guess],
  start: [
    8,
    (at) => `${at.anyone} /guess start ${at.chance(85) ? at.preset : `custom max:${at.oneOf([2, 10, 5000])}`}`,
  ],
  daily: [5, (at) => `${at.anyone} /guess daily`],
  race: [2, (at) => `${at.anyone} /guess race max:${at.oneOf([10, 100, 1000])}`],
  duel: [4, duel],
  giveaway: [2, giveaway],
  stop: [0.7, (at) => (at.game?.kind === 'giveaway' ? stop(at) : undefined)],
  leave: [1, (at) => `${at.member} leaves the server`],
  stray: [
    4,
    (at) => `${at.anyone} ${at.oneOf(['types', '/guess number value:'])} ${at.between(-2, 110)}`.replace(': ', ':'),
  ],
  word: [
    4,
    (at) => `${at.player} types ${at.oneOf(['y', 'y', 'y', 'yes', 'n', 'quit', 'quit', 'hello', '2.5', '-1'])}`,
  ],
  again: [2, again],
  quit: [2, (at) => `${at.chance(70) ? at.player : at.anyone} /guess quit`],
  press: [12, press],
  look: [5, look],
  forget: [1, (at) => [`${at.player} /guess forget`, `${at.player} presses forget`]],
  runStaffAction: [3, runStaffAction],
  reset: [
    0.3,
    (at) => [`${at.admin} /guess-admin reset${at.chance(80) ? ` mode:${at.mode}` : ''}`, `${at.admin} presses reset`],
  ],
  setting: [2, setting],
  zone: [0.7, (at) => `${at.admin} /guess-admin timezone zone:${at.oneOf(ZONES)}`],
  wait: [
    3,
    (at) =>
      `clock ${at.chance(80) ? `skips ${at.oneOf([3, 5, 10, 58, 130, 598, 900])} s` : `drifts ${at.oneOf([5, 60])} s unnoticed`}`,
  ],
  turn: [2, turn],
  restart: [
    0.5,
    (at) => `bot restarts after ${at.oneOf([0, 30, 700, 90_000, 800_000])} s${at.oneOf(['', ' from a backup'])}`,
  ],
  outage: [0.5, (at) => `the server is unavailable for ${at.oneOf([5, 90, 700])} s`],
  crowd: [1.5, crowd],
  straggler: [1, straggler],
  reply: [1.5, (at) => `Discord's next reply is ${at.oneOf(['lost', 'expired', 'unconfirmed'])}`],
  fault: [1.5, fault],
};

/** Some faults show only where few kinds of move are made, so each server gets a mix of its own. */
export function chooser(random, stage) {
  const keptPercent = random.oneOf([40, 70, 100]);
  const kinds = Object.entries(KINDS).filter(
    ([name]) => ['guess', 'look'].includes(name) || random.chance(keptPercent),
  );
  const makers = kinds.flatMap(([, [weight, make]]) =>
    Array(Math.round(weight * 10 * random.oneOf([1, 1, 3]))).fill(make),
  );
  const favourite = random.oneOf(PRESETS);
  const choose = (channel) => random.oneOf(makers)(situation(random, stage, favourite, channel), choose);
  const opening = [
    `admin #games /guess-admin digest channel:${random.oneOf(CHANNELS)} enabled:true`,
    `admin #games /guess-admin champion role:@Crown mode:${favourite}`,
    `admin #games /guess-admin timezone zone:${random.oneOf(ZONES)}`,
  ];
  const planned = opening.filter(() => random.chance(70));
  return () => {
    for (;;) {
      const next = planned.shift() ?? choose;
      if (typeof next === 'string') return next;
      planned.unshift(...[next() ?? []].flat());
    }
  };
}

/** The draws that a maker may want: someone, somewhere, and an open game with one of its players. */
function situation(random, stage, favourite, only) {
  const channels = only ? [only] : [CHANNELS[0], ...CHANNELS];
  const channel = random.oneOf(channels);
  const member = random.oneOf(MEMBERS);
  const game = random.oneOf(stage.saved.games.filter((open) => channels.includes(open.channel)));
  const players = MEMBERS.filter((name) => game && isPlayerOf(game, name));
  const playerName = (random.chance(80) && game?.turn) || random.oneOf(players) || member;
  const playerChannel = game && random.chance(85) ? game.channel : channel;
  return {
    ...random,
    stage,
    channel,
    member,
    game,
    playerName,
    playerChannel,
    anyone: `${member} ${channel}`,
    player: `${playerName} ${playerChannel}`,
    admin: `admin ${channel}`,
    preset: random.chance(60) ? favourite : random.oneOf(PRESETS),
    mode: random.chance(40) ? favourite : random.oneOf(MODES),
  };
}

function guess(at) {
  const { game, player, playerName } = at;
  if (!game) return undefined;
  if (game.kind === 'invitation' && at.chance(15))
    return `${game.players[1]} ${at.playerChannel} /guess duel opponent:@${game.players[0]}`;
  if (game.kind === 'invitation')
    return `${game.players[1]} ${game.channel} presses ${at.chance(85) ? 'accept' : 'decline'}`;
  const { low, high } = rangeFor(game, playerName);
  const value = at.chance(30) ? secretFor(game, playerName) : at.between(low - 1, high + 1);
  if (game.kind === 'giveaway' && at.chance(80)) return [`${player} presses guess`, `${player} enters ${value}`];
  return at.oneOf([
    `${player} types ${value}`,
    `${player} types ${value}`,
    `${player} /guess number value:${value}`,
    [`${player} presses guess${at.oneOf(['', '', ' 1 back'])}`, `${player} enters ${at.chance(90) ? value : 'many'}`],
    high - low < 25 && value >= 0 ? `${player} picks ${value}` : `${player} types ${value}`,
  ]);
}

/** Mostly between the same few, so that a pair reaches its limit. */
function duel(at) {
  const few = MEMBERS.slice(0, at.oneOf([2, 3, MEMBERS.length]));
  return `${at.oneOf(few)} ${at.channel} /guess duel opponent:@${at.oneOf(few)}`;
}

function giveaway(at) {
  const terms = `max:${at.oneOf([10, 1000])} guesses:${at.between(1, 3)} minutes:${at.oneOf([1, 2, 30, 2000])}`;
  const role = at.chance(40) ? ` role:@${at.oneOf(ROLES)}` : '';
  const more = `winners:${at.between(1, 3)}${at.chance(15) ? ` requires:@${at.oneOf(ROLES)}` : ''}`;
  return `${at.oneOf(['mod', 'admin'])} ${at.channel} /guess-mod giveaway prize:Teapot ${terms}${role} ${more}`;
}

function stop({ game, oneOf }) {
  const staff = `${oneOf(['mod', 'admin'])} ${game.channel}`;
  return [`${staff} /guess-mod stop`, `${staff} presses ${oneOf(['call-off', 'draw', 'draw'])}`];
}

/** Any button, new or old, by its owner or anyone else. */
function press(at) {
  const { named } = at.stage;
  const controls = controlsFor({ user: named.get(at.playerName), channel: named.get(at.playerChannel) }, at.stage);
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
    `${at.anyone} /highscores`,
    `${at.anyone} /highscores mode:${at.mode}${at.oneOf(['', ' period:all', ' period:week'])}`,
    `${at.anyone} /stats member:@${at.oneOf(MEMBERS)}`,
    `${at.admin} /guess-admin export`,
    `${at.admin} /guess-admin export`,
    `${at.admin} /guess-admin ${at.oneOf(['settings', 'log'])}`,
  ]);
}

function runStaffAction(at) {
  const staff = `${at.oneOf(['mod', 'admin', 'admin', 'bob'])} ${at.playerChannel} /guess-mod`;
  const blocked = at.oneOf(at.stage.saved.all('block'))?.id;
  if (blocked && at.chance(60)) return `${staff} unblock member:@${blocked}`;
  return at.oneOf([
    `${staff} stop`,
    `${staff} stop member:@${at.playerName}`,
    `${staff} block member:@${at.playerName}`,
    `${staff} remove member:@${at.member}`,
    [`${at.admin} /guess-admin erase member:@${at.playerName}`, `${at.admin} presses erase`],
  ]);
}

function setting(at) {
  const words = at.oneOf([
    `channel channel:${at.oneOf(CHANNELS)} allowed:${at.chance(25)}`,
    `language language:${at.oneOf(LANGUAGES)}`,
    `standing-race channel:${at.channel} enabled:${at.chance(50)} max:20`,
    `digest channel:${at.oneOf(CHANNELS)} enabled:${at.chance(80)}`,
    `champion${at.chance(70) ? ` role:@${at.oneOf(ROLES)}` : ''}${at.chance(70) ? ` mode:${at.preset}` : ''}`,
  ]);
  return `${at.admin} /guess-admin ${words}`;
}

/** To just before the turn of a day or week, where a few moves are made, and then over it. */
function turn(at, choose) {
  const skip = `clock skips to ${at.oneOf([1, 4, 20])} s before ${at.chance(25) ? 'Monday' : 'midnight'}`;
  return [skip, choose, choose, choose, 'clock skips 20 s'];
}

/** A few moves in one channel, whose answers wait together. */
function crowd(at, choose) {
  const moves = Array.from(
    { length: at.between(4, 12) },
    () => () => (at.chance(40) ? again(at) : choose(at.playerChannel)),
  );
  return ['Discord slows down', ...moves, 'Discord catches up'];
}

/** A guess that arrives behind other moves, or after a deadline. */
function straggler({ game, player, playerName, oneOf, between }, choose) {
  if (!game || game.kind === 'invitation') return undefined;
  const { low, high } = rangeFor(game, playerName);
  const others = Array.from({ length: 14 }, () => `${oneOf(MEMBERS)} ${game.channel} types 0`);
  const meanwhile = oneOf([[choose, choose], ['clock drifts 60 s unnoticed'], game.kind === 'race' ? others : []]);
  const value = oneOf([secretFor(game, playerName), between(low, high)]);
  return [`${player} types ${value}, which is held up`, ...meanwhile, 'Discord delivers what it held up'];
}

function again({ stage, oneOf }) {
  const offer = oneOf(stage.saved.all('offer').filter(({ data }) => CHANNELS.includes(data.channelId)));
  return offer && `${offer.id} ${offer.data.channelId} types ${oneOf(['y', 'y', 'yes'])}`;
}

function fault(at) {
  const closed = at.oneOf([...at.stage.troubles.closed]);
  if (closed && at.chance(70)) return `${closed} is opened to the bot`;
  return at.oneOf([
    `Discord answers posts in ${at.playerChannel} with ${at.oneOf(['403', '502', '504', '502, 504, 502'])}`,
    `Discord answers posts in ${at.playerChannel} with 403`,
    `Discord answers changes of role with ${at.oneOf([403, 502])}`,
    'Discord recovers',
    'Discord recovers',
    `${at.playerChannel} is closed to the bot`,
    `${CHANNELS[1]} is deleted and made anew`,
  ]);
}
