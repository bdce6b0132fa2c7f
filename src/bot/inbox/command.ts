import {
  type APIApplicationCommandBasicOption,
  type APIApplicationCommandOption,
  type APIApplicationCommandOptionChoice,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  ApplicationIntegrationType,
  type ChatInputCommandInteraction,
  InteractionContextType,
  type LocalizationMap,
  type MessageComponentInteraction,
  type ModalSubmitInteraction,
} from 'discord.js';
import { STAFF, type Staff } from '../../discord/permissions.ts';
import type { Definition } from '../../discord/rest/registration.ts';
import { LANGUAGES, type Text, textFor } from '../../text/index.ts';
import type { ComponentName } from '../../views/custom-id.ts';
import type { Request } from './request.ts';

export type SlashRequest = Request<ChatInputCommandInteraction<'cached'>>;
type ComponentRequest = Request<MessageComponentInteraction<'cached'> | ModalSubmitInteraction<'cached'>>;
type ComponentHandler = (request: ComponentRequest, args: readonly string[]) => Promise<void>;

type Description = keyof Text['commands'];

interface CommandBase {
  readonly name: string;
  readonly description: Description;
  /** Limits the command, its subcommands and its components to these staff. */
  readonly onlyFor?: Staff;
  /** The buttons, menus and modals that belong to it. */
  readonly components?: Readonly<Partial<Record<ComponentName, ComponentHandler>>>;
}

export interface Leaf extends CommandBase {
  readonly options?: readonly APIApplicationCommandBasicOption[];
  run(request: SlashRequest): Promise<void>;
  /** Suggests values for the command's option that has autocomplete. */
  suggest?(typed: string): string[];
}

interface Group extends CommandBase {
  readonly subcommands: readonly Command[];
}

/** A slash command, a subcommand or a group of subcommands. */
export type Command = Leaf | Group;

export interface Route {
  readonly command: Command;
  readonly path: string;
  readonly onlyFor: Staff | undefined;
}

/** A phrase in each language, by Discord locale. */
function localized(phrase: (text: Text) => string): LocalizationMap {
  return Object.fromEntries(LANGUAGES.flatMap((text) => text.locales.map((locale) => [locale, phrase(text)])));
}

export function describe(key: Description): { description: string; description_localizations: LocalizationMap } {
  return { description: textFor().commands[key], description_localizations: localized((text) => text.commands[key]) };
}

export function choice(value: string, name: (text: Text) => string): APIApplicationCommandOptionChoice<string> {
  return { value, name: name(textFor()), name_localizations: localized(name) };
}

export function definitionOf(command: Command): Definition {
  return {
    ...nodeOf(command),
    type: ApplicationCommandType.ChatInput,
    default_member_permissions: command.onlyFor ? String(STAFF[command.onlyFor][0]) : null,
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

/** Every command in a tree, with the words that a member types for it. */
export function* walk(commands: readonly Command[], parent?: Route): Generator<Route> {
  for (const command of commands) {
    const path = parent ? `${parent.path} ${command.name}` : command.name;
    const route = { command, path, onlyFor: command.onlyFor ?? parent?.onlyFor };
    yield route;
    if ('subcommands' in command) yield* walk(command.subcommands, route);
  }
}
