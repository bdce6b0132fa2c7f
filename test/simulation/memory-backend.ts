/** A store's backend that holds JSON in a map. It outlives the bot, as a file would. */
export function memoryBackend() {
  const rows = new Map();
  const get = async (key) => (rows.has(key) ? JSON.parse(rows.get(key)) : undefined);
  const keysIn = ({ after, before }) => [...rows.keys()].filter((key) => key > after && key < before).sort();
  return {
    rows,
    get,
    getMany: (keys) => Promise.all(keys.map(get)),
    page: async (span, limit) =>
      keysIn(span)
        .slice(0, limit)
        .map((key) => [key, JSON.parse(rows.get(key))]),
    guildIdsIn: async (span) => [...new Set(keysIn(span).map((key) => key.split(':')[0]))],

    async *snapshot() {
      yield await this.page({ after: '0', before: ':' }, Infinity);
    },

    async write(changes) {
      for (const [key, stored] of changes) {
        if (stored) rows.set(key, JSON.stringify(stored));
        else rows.delete(key);
      }
    },
  };
}
