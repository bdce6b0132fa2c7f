import {
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandOption,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  type ChatInputCommandInteraction,
  InteractionContextType,
  type MessageComponentInteraction,
  type ModalSubmitInteraction,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
} from 'discord.js';
import { type Text, textFor } from '../text/index.ts';
import type { Action } from './custom-id.ts';
import type { Request } from './request.ts';

export type SlashRequest = Request<ChatInputCommandInteraction<'cached'>>;
export type ComponentRequest = Request<MessageComponentInteraction<'cached'> | ModalSubmitInteraction<'cached'>>;
export type ComponentHandler = (request: ComponentRequest, args: readonly string[]) => Promise<void>;

type Description = keyof Text['commands'];

interface Named {
  readonly name: string;
  readonly description: Description;
  /** The buttons, menus and modals that belong to it. */
  readonly components?: Readonly<Partial<Record<Action, ComponentHandler>>>;
}

export interface Leaf extends Named {
  readonly options?: readonly APIApplicationCommandBasicOption[];
  run(request: SlashRequest): Promise<void>;
}

export interface Group extends Named {
  readonly subcommands: readonly Command[];
}

/** A slash command, a subcommand or a group of subcommands. */
export type Command = Leaf | Group;

export type Definition = RESTPostAPIChatInputApplicationCommandsJSONBody;

export function describe(key: Description): { description: string } {
  return { description: textFor().commands[key] };
}

export function choice(value: string, name: (text: Text) => string): { name: string; value: string } {
  return { value, name: name(textFor()) };
}

export function definitionOf(command: Command): Definition {
  return {
    ...nodeOf(command),
    type: ApplicationCommandType.ChatInput,
    contexts: [InteractionContextType.Guild],
    integration_types: [ApplicationIntegrationType.GuildInstall],
  };
}

function nodeOf(command: Command): Pick<Definition, 'name' | 'description' | 'options'> {
  const options = 'run' in command ? [...(command.options ?? [])] : command.subcommands.map(subcommandOf);
  return { name: command.name, ...describe(command.description), options };
}

function subcommandOf(command: Command): APIApplicationCommandOption {
  const { Subcommand, SubcommandGroup } = ApplicationCommandOptionType;
  return { ...nodeOf(command), type: 'run' in command ? Subcommand : SubcommandGroup } as APIApplicationCommandOption;
}

export function findLeaf(commands: readonly Command[], [name, ...rest]: readonly string[]): Leaf | undefined {
  const command = commands.find((candidate) => candidate.name === name);
  return !command || 'run' in command ? command : findLeaf(command.subcommands, rest);
}

export function componentsOf(commands: readonly Command[]): [action: string, handler: ComponentHandler][] {
  return commands.flatMap((command) => [
    ...Object.entries(command.components ?? {}),
    ...('run' in command ? [] : componentsOf(command.subcommands)),
  ]);
}
