import { isDeepStrictEqual } from 'node:util';
import { type APIApplicationCommand, ApplicationCommandType, type REST, Routes } from 'discord.js';
import type { Definition } from './inbox/command.ts';

const isEntryPoint = ({ type }: APIApplicationCommand): boolean => type === ApplicationCommandType.PrimaryEntryPoint;

/** The bot's commands, as Discord has them. */
export class Registration {
  readonly #rest: REST;
  readonly #route: `/${string}`;
  readonly #definitions: readonly Definition[];
  /** Undefined until Discord has said. */
  #theirs: APIApplicationCommand[] | undefined;

  constructor(rest: REST, applicationId: string, definitions: readonly Definition[]) {
    this.#rest = rest;
    this.#route = Routes.applicationCommands(applicationId);
    this.#definitions = definitions;
  }

  /** Whether Discord is known to have none of them, so that nobody can play. */
  get isMissing(): boolean {
    return this.#theirs?.every((command) => !this.#definitions.some(({ name }) => name === command.name)) ?? false;
  }

  async isUpToDate(): Promise<boolean> {
    const query = new URLSearchParams({ with_localizations: 'true' });
    this.#theirs = (await this.#rest.get(this.#route, { query })) as APIApplicationCommand[];
    const byName = (commands: readonly { name: string }[]): unknown =>
      Object.fromEntries(commands.map((command) => [command.name, essenceOf(command)]));
    return isDeepStrictEqual(
      byName(this.#theirs.filter((command) => !isEntryPoint(command))),
      byName(this.#definitions),
    );
  }

  async register(): Promise<void> {
    // The list is replaced whole, and Discord refuses one that drops an Activity's Entry Point command.
    const body = [...this.#definitions, ...(this.#theirs ?? []).filter(isEntryPoint).map(essenceOf)];
    this.#theirs = (await this.#rest.put(this.#route, { body })) as APIApplicationCommand[];
  }
}

const ADDED_BY_DISCORD = /^(id|application_id|version|dm_permission|default_permission|(name|description)_localized)$/;

/** A definition less the fields that Discord adds, and the empty values that it fills in or leaves out. */
function essenceOf(node: unknown): unknown {
  if (Array.isArray(node)) return node.length > 0 ? node.map(essenceOf) : undefined;
  if (typeof node !== 'object' || node === null) return node === false || node === null ? undefined : node;
  const fields = Object.entries(node)
    .map(([name, value]) => [name, ADDED_BY_DISCORD.test(name) ? undefined : essenceOf(value)])
    .filter(([, value]) => value !== undefined);
  return fields.length > 0 ? Object.fromEntries(fields) : undefined;
}
