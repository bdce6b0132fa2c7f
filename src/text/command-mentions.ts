import type { Text } from './index.ts';

/** Maps what a member types, such as "guess start hard", to the id of its top-level command. */
export type CommandIds = ReadonlyMap<string, string>;

const COMMAND_IN_CODE = /`\/([a-z -]+)`/g;

const cache = new WeakMap<CommandIds, Map<Text, Text>>();

/** A language whose sentences name commands as mentions, which a member can click. */
export function withCommandMentions(text: Text, ids: CommandIds): Text {
  const known = cache.get(ids) ?? new Map<Text, Text>();
  const linked = known.get(text) ?? (link(text, ids) as Text);
  cache.set(ids, known.set(text, linked));
  return linked;
}

function link(part: unknown, ids: CommandIds): unknown {
  if (typeof part === 'string') {
    if (!part.includes('`/')) return part;
    return part.replace(COMMAND_IN_CODE, (code, path) => (ids.has(path) ? `</${path}:${ids.get(path)}>` : code));
  }
  if (typeof part === 'function') return (...args: unknown[]) => link(part(...args), ids);
  if (Array.isArray(part)) return part.map((line) => link(line, ids));
  if (typeof part !== 'object' || part === null) return part;
  return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, link(value, ids)]));
}
