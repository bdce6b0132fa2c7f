import { MEMBERS } from '../stage.ts';
import { winRound } from './play.ts';

const LANGUAGES = ['en-US', 'es-ES', 'pt-BR', 'zh-CN', 'auto', 'auto'];
export const ZONES = [
  'UTC',
  'America/New_York',
  'America/Los_Angeles',
  'Asia/Kolkata',
  'Asia/Tokyo',
  'Pacific/Auckland',
];

/** Moderators' and admins' moves, each with how often it is made. */
export const STAFF = {
  giveaway: [2, giveaway],
  busyGiveaway: [0.3, busyGiveaway],
  refusedPrize: [0.2, refusedPrize],
  restoredGiveaway: [0.15, restoredGiveaway],
  keenEntrant: [0.4, keenEntrant],
  sharedChannel: [0.3, sharedChannel],
  stop: [0.7, (at) => (at.game?.kind === 'giveaway' ? stopGiveaway(at) : undefined)],
  moderate: [3, moderate],
  reset: [
    0.3,
    (at) => [`${at.admin} /guess-admin reset${at.chance(80) ? ` mode:${at.mode}` : ''}`, `${at.admin} presses reset`],
  ],
  setting: [2, setting],
  mute: [0.4, mute],
  ownDuel: [0.15, ownDuel],
  shortDay: [0.2, shortDay],
  zone: [0.7, (at) => `${at.admin} /guess-admin timezone zone:${at.oneOf(ZONES)}`],
};

function giveaway(at, minutes = at.oneOf([1, 2, 30, 2000])) {
  const terms = `max:${at.oneOf([10, 1000])} guesses:${at.between(1, 3)} minutes:${minutes}`;
  const role = at.chance(40) ? ` role:@${at.oneOf(at.roles)}` : '';
  const more = `winners:${at.between(1, 3)}${at.chance(15) ? ` requires:@${at.oneOf(at.roles)}` : ''}`;
  const host = at.oneOf([`mod ${at.channel} /guess-mod`, `${at.admin} /guess-admin`]);
  return `${host} giveaway prize:Teapot ${terms}${role} ${more}`;
}

/** Several members enter, and one of them is blocked or leaves before the draw. */
function busyGiveaway(at) {
  const entrants = Array.from({ length: 5 }, () => at.oneOf(MEMBERS));
  const entries = entrants.flatMap((name) => [
    `${name} ${at.channel} presses guess`,
    `${name} ${at.channel} enters ${at.between(1, 10)}`,
  ]);
  const [first] = entrants;
  const [out, back] = at.chance(70)
    ? ['block', 'unblock'].map((verb) => `${at.admin} /guess-mod ${verb} member:@${first}`)
    : [`${first} leaves the server`, at.choose];
  const roleFault = at.chance(30) ? ['Discord answers changes of role with 403'] : [];
  return [giveaway(at, 1), ...entries, out, ...roleFault, 'clock skips 58 s', back];
}

/** A member repeats a guess, is forgotten, and guesses past their count. */
function keenEntrant(at) {
  const enter = (value) => [`${at.anyone} presses guess`, `${at.anyone} enters ${value}`];
  const forget = [`${at.anyone} /guess forget`, `${at.anyone} presses forget`];
  return [
    `${at.admin} /guess-mod giveaway prize:Teapot minutes:2`,
    ...[4, 4].flatMap(enter),
    ...forget,
    ...[4, 5, 6].flatMap(enter),
  ];
}

/** A giveaway and a race or duel share a channel, and staff stop one of them. */
function sharedChannel(at) {
  const match = at.oneOf([
    [`${at.anyone} /guess race max:100`],
    [`${at.anyone} /guess duel opponent:@mod`],
    [`${at.anyone} /guess duel opponent:@mod`, `mod ${at.channel} presses accept`],
  ]);
  const staff = `${at.oneOf(['mod', 'admin'])} ${at.channel}`;
  const meanwhile = at.oneOf([`mod ${at.channel} presses accept`, () => at.choose(at.channel)]);
  return [
    ...match,
    giveaway(at),
    `${at.anyone} types 7`,
    `${staff} /guess-mod stop`,
    meanwhile,
    `${staff} presses stop`,
  ];
}

/** Discord refuses the winner's role, and may take it an hour later. */
function refusedPrize(at) {
  return [
    `${at.admin} /guess-mod giveaway prize:Teapot minutes:1 role:@${at.roles.at(-1)}`,
    `${at.anyone} presses guess`,
    `${at.anyone} enters 5`,
    'Discord answers changes of role with 403',
    'clock skips 58 s',
    at.oneOf(['Discord recovers', at.choose]),
    'clock skips 3600 s',
  ];
}

/** A giveaway comes back from a backup, before or after its deadline, and staff decide what becomes of it. */
function restoredGiveaway(at) {
  const entry = [`${at.anyone} presses guess`, `${at.anyone} enters ${at.between(1, 10)}`];
  return [
    `${at.admin} /guess-mod giveaway prize:Teapot minutes:2`,
    ...entry,
    `bot restarts after ${at.oneOf([0, 30, 700])} s from a backup`,
    ...entry,
    `${at.admin} /guess-mod stop`,
    at.choose,
    `${at.admin} presses ${at.oneOf(['reopen', 'reopen', 'reopen', 'draw'])}`,
    ...entry,
  ];
}

/** A member wins the daily, misses the day that a move to the east shortens, and wins again. */
function shortDay(at) {
  const daily = [`${at.anyone} /guess daily`, winRound(at)];
  const zones = ['UTC', 'Pacific/Auckland'].map((zone) => `${at.admin} /guess-admin timezone zone:${zone}`);
  const nextDay = ['clock skips to 1 s before midnight', at.choose];
  return [zones[0], ...nextDay, ...daily, zones[1], ...nextDay, ...nextDay, ...daily];
}

function ownDuel({ anyone, channel, member, oneOf }) {
  const wayOut = `mod ${channel} /guess-mod ${oneOf(['stop', `block member:@${member}`])}`;
  return [`${anyone} /guess duel opponent:@mod`, `mod ${channel} presses accept`, wayOut];
}

/** A member may not send messages for a few moves. */
function mute(at) {
  const tries = ['/guess start hard', '/guess race', '/guess number value:5', 'presses accept', 'presses guess'];
  const move = () => (at.chance(60) ? `${at.player} ${at.oneOf(tries)}` : at.choose(at.playerChannel));
  return [`${at.playerName} is muted`, move, move, move, `${at.playerName} is unmuted`];
}

function stopGiveaway({ gameChannel, oneOf }) {
  const staff = `${oneOf(['mod', 'admin'])} ${gameChannel}`;
  return [`${staff} /guess-mod stop`, `${staff} presses ${oneOf(['call-off', 'draw', 'draw', 'stop'])}`];
}

function moderate(at) {
  const staff = `${at.oneOf(['mod', 'admin', 'admin', 'bob'])} ${at.playerChannel} /guess-mod`;
  const blocked = at.oneOf(at.server.members.filter(({ isBlocked }) => isBlocked));
  if (blocked && at.chance(60)) return `${staff} unblock member:@${blocked.name}`;
  return at.oneOf([
    `${staff} stop`,
    `${staff} ${at.oneOf(['blocked', 'log'])}`,
    `${staff} stop member:@${at.playerName}`,
    `${staff} block member:@${at.playerName}`,
    `${staff} remove member:@${at.member}`,
    [`${at.admin} /guess-admin erase member:@${at.playerName}`, `${at.admin} presses erase`],
  ]);
}

function setting(at) {
  const words = at.oneOf([
    `channel channel:${at.oneOf(at.channels)} allowed:${at.chance(25)}`,
    `language language:${at.oneOf(LANGUAGES)}`,
    `standing-race channel:${at.channel} enabled:${at.chance(50)} max:20`,
    `digest channel:${at.oneOf(at.channels)} enabled:${at.chance(80)}`,
    `champion${at.chance(70) ? ` role:@${at.oneOf(at.roles)}` : ''}${at.chance(70) ? ` mode:${at.oneOf([at.preset, 'daily'])}` : ''}`,
    'champion',
  ]);
  const line = `${at.admin} /guess-admin ${words}`;
  return words === 'champion' && at.chance(60) ? [line, `${at.admin} presses champion-off`] : line;
}
