// Reads a member's move, such as "alice #games types 50", as an act for the model and a way to send it to the bot.

import { MessageType } from 'discord.js';
import { componentsOn } from '../../../src/fake-discord/member.ts';

const WAYS = [
  [/^(\/.*)$/, command],
  [/^types (.*)$/, type],
  [/^presses ([\w-]+)(?: (\d+) back)?$/, press],
  [/^picks (\w+)$/, pick],
  [/^enters (.*)$/, enter],
];

/** Returns nothing if the move does not fit, as when its button was never shown. */
export function actOf(stage, words) {
  const [, name, channel, rest] = /^(\w+) (#\w+) (.*)$/.exec(words) ?? [];
  const [pattern, read] = WAYS.find(([way]) => way.test(rest ?? '')) ?? [];
  if (!read || !stage.named.has(name) || !stage.named.has(channel)) throw new SyntaxError(`This is no move: ${words}`);
  const sender = stage.discord.member(stage.named.get(name), stage.named.get(channel));
  const act = read(stage, sender, ...pattern.exec(rest).slice(1));
  const roles = sender.user.roles?.map(({ id }) => stage.nameOf(id)) ?? [];
  const isMuted = Boolean(sender.user.deniedHere);
  if (isMuted && act?.way === 'typed') return undefined;
  return (
    act && { member: name, isMuted, channel: stage.nameOf(sender.channel.id), roles, args: [], options: {}, ...act }
  );
}

const numberIn = (text) => (/^-?\d+$/.test(text) ? Number(text) : undefined);

function command(stage, sender, line) {
  const nameOf = (value) => stage.nameOf(stage.named.get(value)?.id) ?? value;
  const options = Object.fromEntries(
    [...line.matchAll(/(\w+):@?(\S+)/g)].map(([, name, value]) => [name, nameOf(value)]),
  );
  const [name, ...args] = line
    .replace(/ \w+:.*/, '')
    .replace(/^\/(guess(-\w+)? )?/, '')
    .split(' ');
  return { way: 'command', name, args, options, value: numberIn(options.value), send: () => sender.slash(line) };
}

/** The model leaves out struck-out text and mentions of the bot, and takes a number after a long dash for a slip. */
function type(stage, sender, words) {
  const [line, repliesTo] = words.split(' in reply to ');
  const text = line.replace(/^@bot | @bot$|~~.*~~/g, '');
  const content = line.replace('@bot', `<@${stage.discord.world.bot.id}>`);
  const original = repliesTo && { id: '1', author: { id: stage.named.get(repliesTo).id } };
  const reply = original && { type: MessageType.Reply, referenced_message: original };
  return {
    way: 'typed',
    name: /^[-—]?[\d.]+$/.test(text) ? 'number' : text,
    value: numberIn(text),
    send: (id) => sender.type(content, { ...reply, ...(id && { id }) }),
    isAddressed: line.startsWith('@bot'),
    repliesTo,
  };
}

/** The buttons and menus that a member can see in a channel, newest first. */
export const controlsFor = (stage, { user, channel }) =>
  [...stage.recorder.messages.values()]
    .filter((message) => message.channel === channel && (message.onlyFor ?? user) === user)
    .flatMap((message) => componentsOn(message).map((control) => ({ ...control, message })))
    .reverse();

function control(stage, customId, message, send) {
  const [name, ...args] = stage.withNames(customId).split(':');
  // A move on a public message whose controls all belong to one round is shown on that message.
  const gameIds = new Set(componentsOn(message).map(({ custom_id }) => custom_id.split(':')[1]));
  const cardId = gameIds.size === 1 && !message.onlyFor ? [...gameIds][0] : undefined;
  return { way: 'button', name, args, cardId, send };
}

/** A button goes by what it does, because its label depends on the language. */
function press(stage, sender, name, back = 0) {
  const fitting = controlsFor(stage, sender).filter(
    ({ label, custom_id }) => label && custom_id.split(':')[0] === name,
  );
  const { custom_id: id, message } = fitting[back] ?? {};
  return id && control(stage, id, message, () => sender.use(message, id));
}

function pick(stage, sender, choice) {
  const { custom_id: id, message } =
    controlsFor(stage, sender).find(({ options }) => options?.some(({ value }) => value === choice)) ?? {};
  return (
    id && { ...control(stage, id, message, () => sender.use(message, id, choice)), choice, value: numberIn(choice) }
  );
}

function enter(stage, sender, text) {
  const { forms } = stage.recorder;
  const form = forms.get(sender.user.username);
  if (form?.channel !== sender.channel) return undefined;
  forms.delete(sender.user.username);
  return {
    ...control(stage, form.modal.custom_id, form.interaction.message, () => sender.submit(form, text)),
    value: numberIn(text),
  };
}
