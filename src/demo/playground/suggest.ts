import { type APIApplicationCommandOption as Option, ApplicationCommandOptionType as Type } from 'discord.js';
import {
  type Choice,
  choicesOf,
  isSubcommand,
  normalized,
  optionsOf,
  readValues,
} from '../../fake-discord/slash-line.ts';
import { commandsFor, type User, type World } from '../../fake-discord/world.ts';
import type { Suggestion } from './protocol.ts';

/** A command or subcommand that can be run. */
interface Runnable {
  readonly name: string;
  readonly description: string;
  readonly options: readonly Option[];
}

/** Asks the bot for an option's autocomplete choices. */
type Autocomplete = (option: string) => Promise<readonly Choice[]>;

/** Suggests completions for a partly typed line: a member to mention, a command, an option or its value. */
export async function suggest(line: string, user: User, world: World, ask: Autocomplete): Promise<Suggestion[]> {
  if (!line.startsWith('/')) return mentions(line, world);
  const commands = commandsFor(user, world).flatMap(({ name, description, options = [] }) =>
    runnables({ name: `/${name}`, description, options }),
  );
  const command = commands.find(({ name }) => line.startsWith(`${name} `));
  if (command) return options(line, command, world, ask);
  const words = line.slice(1).toLowerCase().split(' ');
  return commands
    .filter(({ name }) => words.every((word) => name.includes(word)))
    .map(({ name, description, options: [first] }) => ({
      label: name,
      detail: description,
      line: `${name} ${first?.required ? `${first.name}:` : ''}`,
    }));
}

function runnables(command: Runnable): Runnable[] {
  if (!command.options.some(isSubcommand)) return [command];
  return command.options.flatMap((child) =>
    runnables({ name: `${command.name} ${child.name}`, description: child.description, options: optionsOf(child) }),
  );
}

function mentions(line: string, world: World): Suggestion[] {
  const typed = /@\w*$/.exec(line);
  if (!typed) return [];
  return [...world.users.values()]
    .map(({ username }) => `@${username}`)
    .filter((name) => name.startsWith(typed[0]))
    .map((name) => ({ label: name, line: `${line.slice(0, typed.index)}${name} ` }));
}

async function options(line: string, command: Runnable, world: World, ask: Autocomplete): Promise<Suggestion[]> {
  const rest = line.slice(command.name.length);
  const given = readValues(rest, command.options);
  const last = given.at(-1);
  const word = /\S*$/.exec(rest)?.[0] ?? '';
  const current = word || last?.text === '' ? last : undefined;
  // The unfinished word may become an option's name, so it does not count as an option's value yet.
  const settled = readValues(rest.slice(0, rest.length - word.length), command.options);
  const names = command.options
    .filter((option) => option.name.startsWith(word) && !settled.some((value) => value.option === option))
    .map(({ name, description, required }) => ({
      label: `${name}:`,
      detail: required ? description : `${description} (optional)`,
      line: `${line.slice(0, line.length - word.length)}${name}:`,
    }));
  if (!current?.option) return names;

  const { option, text, start } = current;
  const before = line.slice(0, command.name.length + start);
  const choices =
    'autocomplete' in option && option.autocomplete ? await ask(option.name) : matching(option, text, world);
  const values = choices.map(({ name, value }) => ({ label: name, line: `${before}${value} ` }));
  const hint = { label: `${option.name}:`, detail: option.description, line };
  const found = [...(text ? names : []), ...values];
  return found.length > 0 ? found : [hint];
}

function matching(option: Option, text: string, world: World): Choice[] {
  const isMatch = ({ name, value }: Choice): boolean => normalized(`${name} ${value}`).includes(normalized(text));
  return choicesFor(option, world).filter(isMatch);
}

function choicesFor(option: Option, { users, channels, roles }: World): readonly Choice[] {
  const plain = (names: string[]): Choice[] => names.map((name) => ({ name, value: name }));
  switch (option.type) {
    case Type.Boolean:
      return plain(['true', 'false']);
    case Type.User:
      return plain([...users.values()].map(({ username }) => `@${username}`));
    case Type.Channel:
      return plain([...channels.values()].map(({ name }) => `#${name}`));
    case Type.Role:
      return plain(roles.map(({ name }) => `@${name}`));
    default:
      return choicesOf(option);
  }
}
