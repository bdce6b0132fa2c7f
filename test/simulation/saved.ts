/** One row of the store, with names for ids. */
export function recordIn(key, json, withNames) {
  const [, kind, id] = /^\d+:(?:live:)?(\w+):(.*)$/.exec(withNames(key));
  const text = withNames(json);
  return { kind, id, json, text, data: JSON.parse(text).data };
}

/**
 * What the store holds, read straight from its rows. The model learns from this which games exist, with their
 * secrets, and what the settings are. What should come of them it works out for itself.
 */
export function savedIn(records) {
  const all = (...kinds) => records.filter(({ kind }) => kinds.includes(kind));
  const entriesIn = (game) =>
    Object.fromEntries(
      all('entry').flatMap(({ id, data }) => (id.startsWith(game.id) ? [[id.split(':')[1], data]] : [])),
    );
  const games = all('round', 'aside', 'match').map(({ kind, id, data }) => ({
    ...data,
    key: `${data.kind} ${data.id}`,
    channel: data.channelId,
    owner: kind === 'match' ? undefined : id,
    isAside: kind === 'aside',
    isDaily: data.rules?.mode === 'daily',
    entries: entriesIn(data),
  }));
  return {
    records,
    all,
    games,
    settings: { timeZone: 'UTC', allowedChannels: [], ...all('guild')[0]?.data },
    has: (kind, id) => all(kind).some((record) => record.id === id),
    roundOf: (member) => games.find(({ owner, isAside }) => owner === member && !isAside),
    asideOf: (member) => games.find(({ owner, isAside }) => owner === member && isAside),
    matchIn: (channel) => games.find((game) => game.channel === channel && !game.owner),
  };
}

/** Whether a member is bound to a game, as they are not to a race or a giveaway. */
export const isPlayerOf = (game, member) =>
  game.kind === 'round' ? game.owner === member : game.kind !== 'race' && Boolean(game.players?.includes(member));

/** The number that a member is hunting in a game. */
export const secretFor = (game, member) => game.secrets?.[game.players.indexOf(member)] ?? game.secret;

export const rangeFor = (game, member) => game.ranges?.[game.players.indexOf(member)] ?? game.range;

export const holds = ({ low, high }, number) => number >= low && number <= high;
