// A move is one line of text, such as "12 alice #games types 50". Its number seeds the dice, so a line draws the same
// secret whichever others are taken away around it. A line that no longer fits, such as a press of a button that was
// never shown, does nothing.

import { PermissionFlagsBits } from 'discord.js';
import { componentsOn } from '../../src/fake-discord/member.ts';
import { randomFrom } from './random.ts';
import { MINUTE, ROLES, SECOND } from './stage.ts';

/** Each yields the facts of a step whenever the rules should be checked. */
const MOVES = [
  [/^(\w+) (#\w+) (\/.*)$/, member(command)],
  [/^(\w+) (#\w+) types (\d+), which is held up$/, holdUp],
  [/^Discord delivers what it held up$/, deliver],
  [/^(\w+) (#\w+) types (.*)$/, member(type)],
  [/^(\w+) (#\w+) presses ([\w-]+)(?: (\d+) back)?$/, member(press)],
  [/^(\w+) (#\w+) picks (\w+)$/, member(pick)],
  [/^(\w+) (#\w+) enters (.*)$/, member(enter)],

  [/^clock skips (\d+) s$/, ({ stage }, seconds) => skipTo(stage, stage.now + seconds * SECOND)],
  [/^clock skips to (\d+) s before (midnight|Monday)$/, skipToTurn],
  [/^clock drifts (\d+) s unnoticed$/, drift],
  [/^the server is unavailable for (\d+) s$/, outage],
  [/^bot restarts after (\d+) s( from a backup)?$/, restart],

  [/^Discord's next reply is (lost|expired|unconfirmed)$/, warn(({ troubles }, how) => (troubles.nextReply = how))],
  [/^Discord answers posts in (#\w+) with (.*)$/, warn(failPosts)],
  [
    /^Discord answers changes of role with (\d+)$/,
    warn(({ troubles }, status) => (troubles.roleStatus = Number(status))),
  ],
  [/^(\w+) leaves the server$/, leave],
  [/^Discord slows down$/, warn(({ troubles }) => troubles.slowDown())],
  [/^Discord catches up$/, warn(({ troubles }) => troubles.catchUp())],
  [/^Discord recovers$/, warn(({ troubles }) => troubles.mendAll())],
  [/^(#\w+) is (closed|opened) to the bot$/, closeOrOpen],
  [/^(#\w+) is deleted and made anew$/, deleteChannel],
];

/** Makes a move, and yields each step of it. */
export async function* play(stage, model, line) {
  const [, number, words] = /^(\d+) (.*)$/.exec(line) ?? [];
  const [pattern, move] = MOVES.find(([pattern]) => pattern.test(words)) ?? [];
  if (!move) throw new SyntaxError(`This is no move: ${line}`);
  stage.dice = randomFrom(number);
  stage.now += SECOND;
  for await (const facts of move({ stage, model }, ...pattern.exec(words).slice(1))) yield stage.takeStep(facts);
}

async function tick(stage) {
  await stage.tick();
  return { isTick: true };
}

function member(send) {
  return async function* ({ stage }, name, channel, ...words) {
    const act = send(stage.discord.member(stage.named.get(name), stage.named.get(channel)), stage, ...words);
    if (!act) return;
    stage.named.get(name).hasLeft = false;
    const { troubles } = stage;
    const isTyped = act.way === 'typed';
    const isReplyLost = !isTyped && ['lost', 'expired'].includes(troubles.nextReply);
    const couldPost = troubles.canPostIn(channel);
    const roles = stage.named.get(name).roles?.map((role) => role.name) ?? [];
    await stage.settle();
    if (!isTyped) troubles.nextReply = undefined;
    yield {
      act: {
        member: name,
        channel,
        at: stage.now,
        sentAt: stage.now,
        args: [],
        options: {},
        isReplyLost,
        couldPost,
        roles,
        ...act,
      },
    };
    yield await tick(stage);
  };
}

const numberIn = (text) => (/^-?\d+$/.test(text) ? Number(text) : undefined);

function command(member, _stage, line) {
  const options = Object.fromEntries([...line.matchAll(/(\w+):@?(\S+)/g)].map(([, name, value]) => [name, value]));
  const name = line.replace(/ \w+:.*/, '').replace(/^\/(guess(-\w+)? )?/, '');
  return { way: 'command', id: member.slash(line).id, name, options, value: numberIn(options.value) };
}

function type(member, _stage, text) {
  const name = /^-?[\d.]+$/.test(text) ? 'number' : text;
  return { way: 'typed', id: member.type(text).id, name, value: numberIn(text) };
}

async function* holdUp({ stage }, name, channel, text) {
  stage.heldUp = { name, channel, text, id: stage.discord.world.nextId(), sentAt: stage.now };
  yield await tick(stage);
}

async function* deliver(play) {
  const { name, channel, text, id, sentAt } = play.stage.heldUp ?? {};
  play.stage.heldUp = undefined;
  if (id)
    yield* member((sender) => ({
      way: 'typed',
      id: sender.type(text, { id }) && id,
      sentAt,
      name: 'number',
      value: Number(text),
    }))(play, name, channel);
}

/** The buttons and menus that a member can see, newest first. */
export const controlsFor = ({ user, channel }, stage) =>
  [...stage.messages.values()]
    .filter((message) => message.channel === channel && (message.onlyFor ?? user) === user)
    .flatMap((message) => componentsOn(message).map((control) => ({ ...control, message })))
    .reverse();

function use(member, stage, control, value) {
  const [name, ...args] = stage.withNames(control.custom_id).split(':');
  const { id } = member.use(control.message, control.custom_id, value);
  return { way: 'button', id, name, args, choice: value, value: numberIn(value) };
}

/** A button goes by what it does, as its label goes by the language. */
function press(member, stage, name, back = 0) {
  const button = controlsFor(member, stage).filter(({ label, custom_id }) => label && custom_id.split(':')[0] === name)[
    back
  ];
  return button && use(member, stage, button);
}

function pick(member, stage, choice) {
  const menu = controlsFor(member, stage).find(({ options }) => options?.some(({ value }) => value === choice));
  return menu && use(member, stage, menu, choice);
}

function enter(member, stage, text) {
  const form = stage.forms.get(member.user.username);
  if (form?.channel !== member.channel) return undefined;
  stage.forms.delete(member.user.username);
  const [name, ...args] = stage.withNames(form.modal.custom_id).split(':');
  return { way: 'button', id: member.submit(form, text).id, name, args, value: numberIn(text) };
}

/** From deadline to deadline, as a bot that ticks all the time would meet them. */
async function* skipTo(stage, end) {
  if (end - stage.now > MINUTE) yield* catchUp(stage);
  do {
    // A role that is refused for weeks is tried too often to stop at each attempt.
    const deadlines = stage.saved.records
      .filter(({ kind, data }) => kind !== 'grant' || data.attempt < 12)
      .map(({ data }) => data.dueAt)
      .concat(stage.troubles.muteEnds)
      .filter((dueAt) => dueAt > stage.now);
    stage.now = Math.min(Math.max(end, stage.now), ...deadlines);
    yield await tick(stage);
  } while (stage.now < end);
}

function skipToTurn({ stage, model }, seconds, turn) {
  const { calendar } = model;
  return skipTo(stage, (turn === 'Monday' ? calendar.weekEndsAt : calendar.dayEndsAt) - seconds * SECOND);
}

/** The next move comes before the tick that would notice. */
async function* drift({ stage }, seconds) {
  stage.now += seconds * SECOND;
  yield {};
}

/** A post does not hang for minutes, nor through a restart. */
async function* catchUp(stage) {
  if (!stage.troubles.isSlow) return;
  stage.troubles.catchUp();
  await stage.settle();
  yield {};
}

async function* restart({ stage }, seconds, fromBackup) {
  yield* catchUp(stage);
  await stage.bot.stop();
  stage.now += seconds * SECOND;
  if (fromBackup) await stage.restoreBackup();
  await stage.startBot();
  yield { ...(await tick(stage)), isRestart: true, isRestore: Boolean(fromBackup) };
}

async function* outage({ stage }, seconds) {
  yield* catchUp(stage);
  stage.discord.makeUnavailable(stage.guild);
  await stage.settle();
  for await (const facts of skipTo(stage, stage.now + seconds * SECOND)) yield { ...facts, isOutage: true };
  stage.now += SECOND;
  stage.discord.invite(stage.guild);
  await stage.settle();
  yield { ...(await tick(stage)), isBack: true };
}

function warn(make) {
  return async function* ({ stage }, ...words) {
    make(stage, ...words);
    await stage.settle();
    yield {};
    yield await tick(stage);
  };
}

/** Their next move brings them back, without their roles. */
async function* leave({ stage }, name) {
  const user = stage.named.get(name);
  Object.assign(user, { hasLeft: true, roles: user.roles?.filter((role) => !ROLES.includes(role.name)) });
  yield { leaver: name };
}

function failPosts({ troubles }, channel, statuses) {
  troubles.nextPosts.set(channel, statuses.split(', ').map(Number));
}

async function* closeOrOpen({ stage }, channel, change) {
  yield* catchUp(stage);
  const isClosed = change === 'closed';
  stage.troubles.closed[isClosed ? 'add' : 'delete'](channel);
  stage.discord.deny(stage.named.get(channel), isClosed ? PermissionFlagsBits.SendMessages : 0n);
  await stage.settle();
  yield await tick(stage);
}

async function* deleteChannel({ stage }, channel) {
  yield* catchUp(stage);
  stage.discord.deleteChannel(stage.named.get(channel));
  stage.troubles.forget(channel);
  stage.addChannel(channel);
  await stage.settle();
  yield { deletedChannel: channel };
  yield await tick(stage);
}
