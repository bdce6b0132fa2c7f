import { isDeepStrictEqual } from 'node:util';
import {
  type APIApplicationCommand,
  ApplicationCommandOptionType,
  ApplicationCommandType,
  type REST,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
  Routes,
} from 'discord.js';
import type { CommandIds } from '../../text/command-mentions.ts';

export type Definition = RESTPostAPIChatInputApplicationCommandsJSONBody;

const isEntryPoint = ({ type }: APIApplicationCommand): boolean => type === ApplicationCommandType.PrimaryEntryPoint;

/** Lists the full names that a member can run, such as `guess start`. A group cannot be run, so it is left out. */
function pathsIn({ name, options = [] }: Pick<Definition, 'name' | 'options'>): string[] {
  const { Subcommand, SubcommandGroup } = ApplicationCommandOptionType;
  const children = options.filter(({ type }) => type === Subcommand || type === SubcommandGroup);
  return children.length === 0 ? [name] : children.flatMap(pathsIn).map((path) => `${name} ${path}`);
}

/** Registers the bot's commands with Discord, and keeps track of those that are registered. */
export class Registration {
  commandIds: CommandIds = new Map();
  readonly #rest: REST;
  readonly #route: `/${string}`;
  readonly #definitions: readonly Definition[];
  /** This is undefined until Discord has returned its list. */
  #registered: APIApplicationCommand[] | undefined;

  constructor(rest: REST, applicationId: string, definitions: readonly Definition[]) {
    this.#rest = rest;
    this.#route = Routes.applicationCommands(applicationId);
    this.#definitions = definitions;
  }

  /** Whether Discord is known to have none of the bot's commands, so that nobody can play. */
  get isMissing(): boolean {
    return this.#registered?.every((command) => !this.#definitions.some(({ name }) => name === command.name)) ?? false;
  }

  async isUpToDate(): Promise<boolean> {
    const query = new URLSearchParams({ with_localizations: 'true' });
    const registered = this.#remember(await this.#rest.get(this.#route, { query }));
    const byName = (commands: readonly { name: string }[]): unknown =>
      Object.fromEntries(commands.map((command) => [command.name, normalized(command)]));
    return isDeepStrictEqual(byName(registered.filter((command) => !isEntryPoint(command))), byName(this.#definitions));
  }

  async register(): Promise<void> {
    // The list is replaced whole, and Discord refuses one that drops an Activity's Entry Point command.
    const body = [...this.#definitions, ...(this.#registered ?? []).filter(isEntryPoint).map(normalized)];
    this.#remember(await this.#rest.put(this.#route, { body }));
  }

  #remember(answer: unknown): APIApplicationCommand[] {
    const registered = answer as APIApplicationCommand[];
    const ids = new Map<string, string>();
    for (const definition of this.#definitions) {
      const id = registered.find(({ name }) => name === definition.name)?.id;
      if (id) for (const path of pathsIn(definition)) ids.set(path, id);
    }
    this.#registered = registered;
    this.commandIds = ids;
    return registered;
  }
}

const ADDED_BY_DISCORD = /^(id|application_id|version|dm_permission|default_permission|(name|description)_localized)$/;

/** Removes the fields that Discord adds and all empty values, so that two definitions can be compared. */
function normalized(node: unknown): unknown {
  if (Array.isArray(node)) return node.length > 0 ? node.map(normalized) : undefined;
  if (typeof node !== 'object' || node === null) return node === false || node === null ? undefined : node;
  const fields = Object.entries(node)
    .map(([name, value]) => [name, ADDED_BY_DISCORD.test(name) ? undefined : normalized(value)])
    .filter(([, value]) => value !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}
