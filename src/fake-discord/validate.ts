import { type APIModalInteractionResponseCallbackData, ComponentType } from 'discord.js';
import type { MessageBody } from './world.ts';

type Limit = readonly [what: string, value: { length: number } | undefined, most: number];

export interface CommandNode {
  readonly name: string;
  readonly description: string;
  readonly description_localizations?: Readonly<Record<string, string | null>> | null;
  readonly required?: boolean;
  readonly options?: readonly CommandNode[];
  readonly choices?: readonly unknown[];
}

function firstOver(limits: readonly Limit[]): string | undefined {
  const over = limits.find(([, value, most]) => (value?.length ?? 0) > most);
  return over && `${over[0]} is over ${over[2]}`;
}

/** Returns the reason that Discord would reject the message, or undefined if it is valid. */
export function messageProblem(body: MessageBody): string | undefined {
  const { content, embeds = [], components: rows = [], files = [], nonce } = body;
  const components = rows.flatMap((row) => row.components);
  const ids = components.flatMap((component) => ('custom_id' in component ? [component.custom_id] : []));
  if (!content && embeds.length + rows.length + files.length === 0) return 'the message is empty';
  if (new Set(ids).size < ids.length) return 'a custom_id is used twice';
  return firstOver([
    ['content', content, 2000],
    ['nonce', nonce, 25],
    ['embeds', embeds, 10],
    ['embed text', embeds.map((embed) => [embed.title, embed.description, embed.footer?.text].join('')).join(''), 6000],
    ['rows', rows, 5],
    ...embeds.flatMap((embed): Limit[] => [
      ['title', embed.title, 256],
      ['description', embed.description, 4096],
      ['footer', embed.footer?.text, 2048],
    ]),
    ...rows.map((row): Limit => ['row', row.components, 5]),
    ...ids.map((id): Limit => ['custom_id', id, 100]),
    ...components.map((component): Limit => ['label', 'label' in component ? component.label : '', 80]),
    ...components.map((component): Limit => ['options', 'options' in component ? component.options : [], 25]),
  ]);
}

export function modalProblem(modal: APIModalInteractionResponseCallbackData): string | undefined {
  return firstOver([
    ['title', modal.title, 45],
    ['custom_id', modal.custom_id, 100],
    ['components', modal.components, 5],
    ...modal.components.map((part): Limit => ['label', part.type === ComponentType.Label ? part.label : '', 45]),
  ]);
}

export function commandProblem(node: CommandNode): string | undefined {
  const { name, description, options = [], choices } = node;
  if (!/^[-_\p{Ll}\p{N}]{1,32}$/u.test(name) || !description) return `${name} has a bad name or no description`;
  if (options.some((option, index) => option.required && index > 0 && !options[index - 1]?.required)) {
    return `${name} has a required option after an optional one`;
  }
  const descriptions = [description, ...Object.values(node.description_localizations ?? {})];
  return (
    firstOver([
      [`${name}'s options`, options, 25],
      [`${name}'s choices`, choices, 25],
      ...descriptions.map((text): Limit => [`${name}'s description`, text ?? '', 100]),
    ]) ?? options.map(commandProblem).find(Boolean)
  );
}
