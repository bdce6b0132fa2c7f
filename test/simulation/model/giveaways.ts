import { must, mustEqual } from '../checks/breach.ts';
import { DAY, MINUTE } from '../time.ts';
import { bold, cannotPostIn, fingerprintOf, holds, privately, refusal, sha256, timestamp } from './answers.ts';
import { pauseRounds, saltOf } from './matches.ts';

export function startGiveaway(server, act) {
  const { prize, role, requires, max = 1000, guesses = 3, minutes = 60, winners = 1 } = act.options;
  const { id, channel, member: host } = act;
  if (server.channel(channel).isClosed) return cannotPostIn(channel);
  if (server.channel(channel).giveaway) return refusal('channel-has-giveaway');
  if (server.channel(channel).match) server.reached('giveaways begun beside a match');
  if (role && role === server.roles.champion?.role) return refusal('role-is-champions');
  const { secret, salt } = server.diceOf('giveaway', id);
  const [range, dueAt] = [{ low: 1, high: Number(max) }, server.now + minutes * MINUTE];
  must(holds(range, secret), 'a secret is out of range');
  const terms = { prize, host, role, requires, range, dueAt, limit: Number(guesses), winners: Number(winners) };
  const giveaway = { kind: 'giveaway', id, channel, secret, salt, ...terms, entries: new Map() };
  server.channel(channel).giveaway = giveaway;
  return postCard(server, giveaway);
}

function postCard(server, giveaway) {
  const { id, prize, range, dueAt, requires, host } = giveaway;
  pauseRounds(server, giveaway.channel);
  const says = (t) => [
    t.giveaway.prize(prize),
    t.card.secretIn(range),
    timestamp(dueAt, 'f'),
    fingerprintOf(giveaway),
    requires && t.giveaway.requires(`@${requires}`),
  ];
  return server.notify(giveaway, { to: host, says, buttons: [`guess:${id}`] });
}

/** Every giveaway in a restored backup waits for staff. */
export function holdGiveaways(server) {
  for (const giveaway of server.giveaways) {
    if (!giveaway.restored) giveaway.ownDeadline = giveaway.dueAt;
    giveaway.restored = 'unannounced';
  }
}

export const mayReopen = (server, { restored, ownDeadline }) => restored && server.now < ownDeadline;

export function reopen(server, giveaway) {
  if (!mayReopen(server, giveaway)) return refusal('cannot-reopen');
  postCard(server, Object.assign(giveaway, { restored: undefined, dueAt: giveaway.ownDeadline }));
  server.reached('giveaways reopened');
  return privately((t) => t.giveaway.reopened);
}

export const entryOf = ({ entries }, member) => entries.get(member) ?? { used: 0, guesses: [] };
export const entrantsOf = ({ entries }) =>
  [...entries.keys()].filter((member) => entries.get(member).guesses.length > 0);
export const isOpen = (server, { dueAt, restored }) => !restored && server.now < dueAt;
export const isBeingDrawn = (server, { dueAt, restored }) => !restored && dueAt <= server.now;

export const lacksRole = ({ requires }, { roles }) => Boolean(requires) && !roles.includes(requires);

/** The sentences that show one member how a giveaway stands for them. */
export function giveawayPositionOf(giveaway, act) {
  const { member } = act;
  const { used, guesses } = entryOf(giveaway, member);
  const entrants = entrantsOf(giveaway).length;
  const forEntrant = (t) =>
    lacksRole(giveaway, act) ? t.giveaway.requires(`@${giveaway.requires}`) : t.round.left(giveaway.limit - used);
  return (t) => [
    bold(giveaway.range, t),
    giveaway.host === member ? t.giveaway.entrants(entrants) : forEntrant(t),
    guesses.length > 0 && t.giveaway.yourGuesses(guesses.map((guess) => t.number(guess)).join(' · ')),
  ];
}

export function refusalToEnter(server, act, giveaway) {
  const { requires, limit } = giveaway;
  if (!isOpen(server, giveaway)) return privately((t) => t.giveaway.late);
  if (lacksRole(giveaway, act)) return privately((t) => t.giveaway.roleMissing(`@${requires}`));
  if (entryOf(giveaway, act.member).used < limit) return undefined;
  server.reached('giveaway guesses past the limit');
  return privately((t) => t.giveaway.overLimit);
}

export function guessInGiveaway(server, act, giveaway) {
  const { member, value } = act;
  const { used, guesses } = entryOf(giveaway, member);
  const free = (says) => privately((t) => [says(t), t.round.left(giveaway.limit - used)]);
  const refused = refusalToEnter(server, act, giveaway);
  if (refused) return refused;
  if (value === undefined) return free((t) => t.round.notWhole(giveaway.range));
  if (!holds(giveaway.range, value)) return free((t) => t.round.free(giveaway.range));
  if (guesses.includes(value)) {
    server.reached('repeated giveaway guesses');
    return free((t) => t.giveaway.repeat);
  }
  if (used > guesses.length) server.reached('giveaway guesses after forget');
  giveaway.entries.set(member, { used: used + 1, guesses: [...guesses, value] });
  server.reached('giveaway guesses entered');
  return privately((t) => [t.giveaway.entered(value), t.round.left(giveaway.limit - used - 1)]);
}

/** The answer to a number that was typed or sent by command in a giveaway's channel. */
export function pointToButton(server, giveaway) {
  const takesGuesses = isOpen(server, giveaway);
  const buttons = [takesGuesses && `guess:${giveaway.id}`];
  return privately((t) => (takesGuesses ? t.giveaway.buttonOnly : t.giveaway.late), {
    buttons,
    games: [giveaway],
    isReminder: true,
  });
}

export function closeGiveaway(server, giveaway) {
  giveaway.isOver = true;
  server.channel(giveaway.channel).giveaway = undefined;
}

export function callOffGiveaway(server, giveaway, why) {
  closeGiveaway(server, giveaway);
  server.reached('giveaways');
  return server.notify(giveaway, {
    says: (t) => [t.calledOff[why], t.round.reveal(giveaway.secret), saltOf(giveaway, t)],
  });
}

export function checkGiveawayDeadline(server, giveaway) {
  if (giveaway.restored === 'unannounced') {
    const dueAt = server.now + 7 * DAY;
    Object.assign(giveaway, { restored: 'announced', dueAt });
    server.notify(giveaway, { says: (t) => t.giveaway.restored(`@${giveaway.host}`, timestamp(dueAt, 'R')) });
  } else if (giveaway.dueAt <= server.now) {
    if (giveaway.restored) callOffGiveaway(server, giveaway, 'abandoned');
    else draw(server, giveaway);
  }
}

function draw(server, giveaway) {
  const { secret, salt, role, channel } = giveaway;
  const { world } = server;
  const distanceOf = (member) =>
    Math.min(...entryOf(giveaway, member).guesses.map((guess) => Math.abs(guess - secret)));
  const lotOf = (member) => sha256(`${salt}:${world.idOf(member)}`);
  const entrants = entrantsOf(giveaway).sort((a, b) => distanceOf(a) - distanceOf(b) || (lotOf(a) < lotOf(b) ? -1 : 1));
  const eligible = entrants.filter((member) => !world.hasLeft(member) && !server.member(member).isBlocked);
  if (entrants.some((member) => server.member(member).isBlocked)) server.reached('blocked entrants passed over');
  if (eligible.length === 0) return callOffGiveaway(server, giveaway, entrants.length > 0 ? 'all-left' : 'no-entrants');

  const winners = eligible.splice(0, giveaway.winners);
  const closestOf = (member) =>
    entryOf(giveaway, member).guesses.find((guess) => Math.abs(guess - secret) === distanceOf(member));
  if (role) for (const winner of winners) server.roles.order(winner, role, true, channel);
  closeGiveaway(server, giveaway);
  server.reached('giveaways');
  server.reached('giveaways drawn');
  if (giveaway.isEarly) server.reached('giveaways drawn early');
  return server.notify(giveaway, {
    says: (t) => [
      winners.map((winner) => `@${winner} ${t.giveaway.won} · ${t.giveaway.closest(closestOf(winner))}`),
      [t.round.reveal(secret), t.giveaway.entrants(entrants.length), saltOf(giveaway, t)],
      giveaway.isEarly && t.giveaway.drawnEarly,
    ],
    pings: winners,
    check: ({ text }) =>
      mustEqual(text.match(/(?<=^`#\d+` @)\w+/gm) ?? [], eligible.slice(0, 3), 'the runners-up are wrong'),
  });
}
