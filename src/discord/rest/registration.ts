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
  /**
   * Whether Discord's first list had most of these commands. Another bot may have left one or two with the same name.
   */
  wasRegisteredBefore: boolean | undefined;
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
    const known = this.#definitions.filter(({ name }) => registered.some((command) => command.name === name));
    this.wasRegisteredBefore ??= known.length > this.#definitions.length / 2;
    const byName = (commands: readonly { name: string }[]): unknown =>
      Object.fromEntries(commands.map((command) => [command.name, normalized(command)]));
    return isDeepStrictEqual(byName(registered.filter((command) => !isEntryPoint(command))), byName(this.#definitions));
  }

  async register(): Promise<void> {
    this.wasRegisteredBefore ??= false;
    // The list is replaced whole, and Discord refuses one that drops an Activity's Entry Point command.
    const entryPoints = (this.#registered ?? []).filter(isEntryPoint);
    const body = [
      ...this.#definitions,
      ...entryPoints.map((command) => ({ ...normalized(command), handler: command.handler })),
    ];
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

/** Only these fields are compared, so that a field which Discord adds causes no new registration. */
const COMPARED_FIELDS = [
  'type',
  'name',
  'description',
  'name_localizations',
  'description_localizations',
  'default_member_permissions',
  'contexts',
  'integration_types',
  'nsfw',
  'options',
  'required',
  'autocomplete',
  'choices',
  'value',
  'channel_types',
  'min_value',
  'max_value',
  'min_length',
  'max_length',
];

const isEmpty = (value: unknown): boolean =>
  value === undefined ||
  value === null ||
  value === false ||
  (typeof value === 'object' && Object.keys(value).length === 0);

/** Reduces a command, an option or a choice to the fields that are compared, without their empty values. */
function normalized(definition: object): object {
  const node = definition as Record<string, unknown>;
  function fieldValue(field: string): unknown {
    if (field === 'options' || field === 'choices') return (node[field] as object[] | undefined)?.map(normalized);
    if (!field.endsWith('_localizations')) return node[field];
    // Discord drops a translation that is the same as the default.
    const byDefault = node[field.replace('_localizations', '')];
    return Object.fromEntries(Object.entries(node[field] ?? {}).filter(([, words]) => words !== byDefault));
  }
  return Object.fromEntries(
    COMPARED_FIELDS.map((field) => [field, fieldValue(field)]).filter(([, value]) => !isEmpty(value)),
  );
}
