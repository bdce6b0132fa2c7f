// Chooses moves. Uniform ones would hardly ever finish a game, so most are made by a player of an open one, who peeks.
// A maker returns a line, a list of lines, or nothing if it does not fit. In a list, a function stands for moves that
// are chosen only when their time comes.

import { MODES, PRESETS } from '../model/boards.ts';
import { MEMBERS, SERVERS } from '../stage.ts';
import { FAULTS } from './faults.ts';
import { PLAY } from './play.ts';
import { STAFF, ZONES } from './staff.ts';

/** Some faults show only where few kinds of move are made, so each run gets a mix of its own. */
export function chooser(random, run) {
  const keptPercent = random.oneOf([40, 70, 100]);
  const isKept = (name) => ['guess', 'look'].includes(name) || random.chance(keptPercent);
  const kinds = Object.entries({ ...PLAY, ...STAFF, ...FAULTS }).filter(([name]) => isKept(name));
  const makers = kinds.flatMap(([, [weight, make]]) =>
    Array(Math.round(weight * 10 * random.oneOf([1, 1, 3]))).fill(make),
  );
  const favourite = random.oneOf(PRESETS);
  const situationIn = (channel) => ({ ...situation(random, run, favourite, channel), situationIn, choose });
  const choose = (channel) => random.oneOf(makers)(situationIn(channel));
  const opening = [
    `admin #games /guess-admin digest channel:${random.oneOf(SERVERS[0].channels)} enabled:true`,
    `admin #games /guess-admin champion role:@Crown mode:${random.oneOf([favourite, 'daily'])}`,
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

/** Moves call a channel by its first name, even after it has been deleted and made anew. */
export const firstName = (channel) => channel.replace(/\d+$/, '');

/** The draws that a maker may want: someone, somewhere, and an open game with one of its players. */
function situation(random, run, favourite, only) {
  const index = only ? SERVERS.findIndex(({ channels }) => channels.includes(only)) : Number(random.chance(12));
  const server = run.servers[index];
  const channels = only ? [only] : [SERVERS[index].channels[0], ...SERVERS[index].channels];
  const channel = random.oneOf(channels);
  const member = random.oneOf(MEMBERS);
  const games = [
    ...server.members.flatMap(({ round, idleDaily }) => [round ?? [], idleDaily ?? []]),
    ...server.matches,
    ...server.giveaways,
  ].flat();
  const game = random.oneOf(games.filter((open) => channels.includes(firstName(open.channel ?? ''))));
  const players = game?.owner ? [game.owner] : game?.kind === 'race' ? [] : (game?.players ?? []);
  const playerName = (random.chance(80) && game?.turn) || random.oneOf(players) || member;
  const gameChannel = game && firstName(game.channel);
  const playerChannel = game && random.chance(85) ? gameChannel : channel;
  return {
    ...random,
    ...SERVERS[index],
    stage: run.stage,
    server,
    channel,
    member,
    game,
    gameChannel,
    playerName,
    playerChannel,
    anyone: `${member} ${channel}`,
    player: `${playerName} ${playerChannel}`,
    admin: `admin ${channel}`,
    preset: random.chance(60) ? favourite : random.oneOf(PRESETS),
    mode: random.chance(40) ? favourite : random.oneOf(MODES),
  };
}
