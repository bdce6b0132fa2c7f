import {
  ChannelType,
  type APIApplicationCommandOption as Option,
  ApplicationCommandOptionType as Type,
} from 'discord.js';
import { channelPayload, memberPayload, rolePayload, userPayload } from './payloads.ts';
import { choicesOf, isSubcommand, normalized, optionsOf, readValues } from './slash-line.ts';
import { commandsFor, type User, type World } from './world.ts';

/** Thrown for input that the Discord app would not let a member send. */
export class InputError extends Error {}

type Resolved = Record<'users' | 'members' | 'channels' | 'roles', Record<string, object>>;

export interface Slash {
  /** The full name of the command, such as `/guess start custom`. */
  readonly name: string;
  readonly data: object;
}

/** Parses a line such as `/guess start custom max:50` into interaction data, using the registered commands. */
export function parseSlash(line: string, sender: User, world: World, focused?: string): Slash {
  const [name, ...words] = line.slice(1).trim().split(/\s+/);
  const commands = commandsFor(sender, world);
  const command = commands.find((candidate) => candidate.name === name);
  if (!command) throw new InputError(`The commands are ${commands.map((c) => `/${c.name}`).join(', ')}.`);
  const resolved: Resolved = { users: {}, members: {}, channels: {}, roles: {} };
  const path = [command.name];

  function fill(offered: readonly Option[], given: readonly string[]): object[] {
    if (offered.some(isSubcommand)) {
      const child = offered.find((option) => option.name === given[0]);
      if (!child) throw new InputError(`Go on with one of: ${namesOf(offered)}.`);
      path.push(child.name);
      return [{ name: child.name, type: child.type, options: fill(optionsOf(child), given.slice(1)) }];
    }
    const filled = readValues(given.join(' '), offered).map(({ option, text }) => {
      if (!option) throw new InputError(`"${text}" is not an option here. There is: ${namesOf(offered) || 'none'}.`);
      const value = optionValue(option, text, world, resolved);
      return { name: option.name, type: option.type, value, focused: option.name === focused || undefined };
    });
    const missing = offered.filter((option) => option.required && !filled.some((one) => one.name === option.name));
    if (missing.length > 0 && !focused) throw new InputError(`It also needs: ${namesOf(missing)}.`);
    return filled;
  }

  const options = fill(command.options ?? [], words);
  return { name: `/${path.join(' ')}`, data: { id: command.id, name, type: command.type, options, resolved } };
}

const namesOf = (options: readonly { name: string }[]): string => options.map(({ name }) => name).join(', ');

function optionValue(option: Option, text: string, world: World, resolved: Resolved): string | number | boolean {
  const refuse = (wanted: string): never => {
    throw new InputError(`${option.name} must be ${wanted}.`);
  };
  switch (option.type) {
    case Type.Integer: {
      const { min_value: low = Number.MIN_SAFE_INTEGER, max_value: high = Number.MAX_SAFE_INTEGER } = option;
      if (!/^-?\d+$/.test(text)) refuse('a whole number');
      return Number(text) >= low && Number(text) <= high ? Number(text) : refuse(`from ${low} to ${high}`);
    }
    case Type.Boolean:
      return /^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : refuse('true or false');
    case Type.User: {
      const users = [...world.users.values()];
      const user = users.find(({ username }) => username === text.replace(/^@/, ''));
      if (!user) return refuse(`one of ${users.map(({ username }) => `@${username}`).join(', ')}`);
      resolved.users[user.id] = userPayload(user);
      if (!user.hasLeft) resolved.members[user.id] = memberPayload(user);
      return user.id;
    }
    case Type.Channel: {
      const channels = [...world.channels.values()];
      const channel = channels.find(({ name }) => name === text.replace(/^#/, ''));
      if (!channel) return refuse(`one of ${channels.map(({ name }) => `#${name}`).join(', ')}`);
      const type = channel.type ?? (channel.parent ? ChannelType.PublicThread : ChannelType.GuildText);
      if (option.channel_types?.every((allowed) => allowed !== type)) refuse('a channel of another kind');
      resolved.channels[channel.id] = channelPayload(channel, world);
      return channel.id;
    }
    case Type.Role: {
      const role = world.roles.find(({ name }) => name === text.replace(/^@/, ''));
      if (!role) return refuse(`one of ${world.roles.map(({ name }) => `@${name}`).join(', ')}`);
      resolved.roles[role.id] = rolePayload(role);
      return role.id;
    }
    default: {
      const choices = choicesOf(option);
      if (choices.length === 0) return text;
      const chosen = choices.find(({ name, value }) =>
        [name, String(value)].map(normalized).includes(normalized(text)),
      );
      return chosen?.value ?? refuse(`one of ${namesOf(choices)}`);
    }
  }
}
