// A move is one line of text, such as "12 alice #games types 50". Its number seeds the dice, so a line draws the same
// secret whichever others are taken away around it. A line that no longer fits, such as a press of a button that was
// never shown, does nothing.

import { PermissionFlagsBits } from 'discord.js';
import { onChannelDeleted } from '../model/staff.ts';
import { randomFrom } from '../random.ts';
import { SECOND } from '../time.ts';
import { actOf } from './acts.ts';
import { drift, skipTo, skipToTurn } from './clock.ts';
import { cutGateway, makeServerUnavailable, takeStoreDown } from './cuts.ts';
import { makeMoves, STORE_MISHAPS, sendOne } from './members.ts';
import { catchUp, KILLS, killNow, restart } from './outages.ts';

const anyOf = (table) => `(${Object.keys(table).join('|')})`;
const planMishap = (run, mishap) => Object.assign(run, { nextMishap: mishap });

const MOVES = [
  [/^(\w+ #\w+ types \d+), which is held up$/, holdUp],
  [/^Discord delivers what it held up$/, deliverHeldUp],
  [/^Discord delivers the next event twice$/, (run) => Object.assign(run, { isNextEventRepeated: true })],
  [/^(\w+ #\w+ .*)$/, makeMoves],
  [/^(\w+) leaves the server$/, leave],
  [/^(\w+) is (muted|unmuted)$/, mute],

  [/^clock skips (\d+) s$/, (run, seconds) => skipTo(run, run.stage.now + seconds * SECOND)],
  [/^clock skips to (\d+) s before (midnight|Monday)$/, skipToTurn],
  [/^clock drifts (\d+) s unnoticed$/, (run, seconds) => drift(run, seconds * SECOND)],

  [/^bot restarts after (\d+) s( from a backup)?$/, restart],
  [/^bot is killed$/, (run) => killNow(run).then(() => run.tick())],
  [new RegExp(`^bot will be killed ${anyOf(KILLS)}$`), planMishap],
  [new RegExp(`^the store ${anyOf(STORE_MISHAPS)}$`), planMishap],
  [/^the store is down for (\d+) s$/, takeStoreDown],
  [/^the gateway (is cut|is half-open) for (\d+) s and (resumes|starts a new session)$/, cutGateway],
  [/^the server is unavailable for (\d+) s$/, makeServerUnavailable],

  [/^Discord's next reply is (lost|expired|unconfirmed)$/, atDiscord(({ faults }, how) => (faults.nextReply = how))],
  [/^Discord answers posts in (#\w+) with (.*)$/, atDiscord(failPosts)],
  [/^Discord answers changes of role with (\d+)$/, atDiscord(({ faults }, status) => (faults.roleStatus = status))],
  [/^Discord sends an event that cannot be read$/, atDiscord(sendUnreadableEvent)],
  [/^Discord slows down$/, atDiscord(({ faults }) => faults.slowDown())],
  [/^Discord catches up$/, atDiscord(({ faults }) => faults.catchUp())],
  [/^Discord recovers$/, atDiscord(({ faults }) => faults.recover())],
  [/^(#\w+) is (closed|opened) to the bot$/, closeOrOpen],
  [/^(#\w+) is deleted and made anew$/, deleteChannel],
  [/^@(\w+) is deleted and made anew$/, deleteRole],
];

/** Makes a move, which takes a second, and checks each step of it. */
export async function play(run, line) {
  const [, number, words] = /^(\d+) (.*)$/.exec(line) ?? [];
  const [pattern, move] = MOVES.find(([form]) => form.test(words)) ?? [];
  if (!move) throw new SyntaxError(`This is no move: ${line}`);
  run.stage.dice = randomFrom(number);
  await drift(run, SECOND);
  await move(run, ...pattern.exec(words).slice(1));
}

function holdUp(run, words) {
  run.heldUp = { words, id: run.stage.discord.world.nextId() };
  return run.tick();
}

async function deliverHeldUp(run) {
  const { words, id } = run.heldUp ?? {};
  run.heldUp = undefined;
  const act = id && actOf(run.stage, words);
  if (act) await sendOne(run, act, id);
}

/** The member's next move brings them back, without the roles that the bot gave them. */
function leave({ stage }, name) {
  const user = stage.named.get(name);
  Object.assign(user, { hasLeft: true, roles: user.roles?.filter(({ id }) => !stage.nameOf(id)) });
}

function mute({ stage }, name, change) {
  stage.named.get(name).deniedHere = change === 'muted' ? PermissionFlagsBits.SendMessages : 0n;
}

function atDiscord(change) {
  return async (run, ...words) => {
    change(run.stage, ...words);
    await run.stage.settle();
    run.check();
    await run.tick();
  };
}

function sendUnreadableEvent({ discord, guilds: [guild] }) {
  discord.gateway.dispatch(guild, 'GUILD_ROLE_CREATE', { guild_id: guild.id });
}

function failPosts({ faults, named }, channel, statuses) {
  faults.nextPosts.set(named.get(channel).id, statuses.split(', '));
}

async function closeOrOpen(run, name, change) {
  const { stage } = run;
  const channel = stage.named.get(name);
  const known = stage.nameOf(channel.id);
  await catchUp(run);
  run.serverOf(known).channel(known).isClosed = change === 'closed';
  stage.discord.deny(channel, change === 'closed' ? PermissionFlagsBits.SendMessages : 0n);
  await stage.settle();
  await run.tick();
}

async function deleteChannel(run, name) {
  const { stage } = run;
  const channel = stage.named.get(name);
  const known = stage.nameOf(channel.id);
  await catchUp(run);
  stage.discord.deleteChannel(channel);
  run.addChannel(stage.addChannel(channel.guild, name));
  await stage.settle();
  onChannelDeleted(run.serverOf(known), known);
  run.check();
  run.world.reached('channels deleted');
  await run.tick();
}

async function deleteRole(run, name) {
  const { stage } = run;
  const role = stage.named.get(name);
  const index = stage.guilds.findIndex(({ roles }) => roles.includes(role));
  stage.discord.deleteRole(stage.guilds[index], role);
  for (const user of stage.discord.world.users.values()) user.roles = user.roles?.filter((held) => held !== role);
  stage.addRole(stage.guilds[index], name);
  await stage.settle();
  run.servers[index].roles.onDeleted(stage.nameOf(role.id));
  run.world.reached('roles deleted');
  await run.tick();
}
