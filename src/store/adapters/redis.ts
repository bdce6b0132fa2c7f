import KeyvRedis, { createClient, type RedisClientType } from '@keyv/redis';
import { Keyv } from 'keyv';
import { type Backend, type Entry, guildIds, KEYV_OPTIONS, readMeta, type Stored, unwrap } from '../backend.ts';
import { guildSpan, type Span } from '../keys.ts';
import { within } from '../timeouts.ts';
import { LEASES_KEY, Lease, type RunScript } from './redis-lease.ts';

const NAMESPACE = 'guessbot';
const PREFIX = `${NAMESPACE}::`;
/** A sorted set of every key, since Redis itself can only list keys by scanning them all. */
const INDEX_KEY = 'guessbot-keys';
const CONNECT_WITHIN_MS = 5000;
const UNLIMITED = -1;

const WRITE_SCRIPT = `
  if ARGV[2] ~= '' and redis.call('HEXISTS', KEYS[2], ARGV[2]) == 0 then
    return redis.error_reply('ERR this process has lost its hold on its shards')
  end
  for i = 3, #ARGV, 2 do
    if ARGV[i + 1] == '' then
      redis.call('ZREM', KEYS[1], ARGV[i])
      redis.call('DEL', ARGV[1] .. ARGV[i])
    else
      redis.call('ZADD', KEYS[1], 0, ARGV[i])
      redis.call('SET', ARGV[1] .. ARGV[i], ARGV[i + 1])
    end
  end`;

const PAGE_SCRIPT = `
  local page = {}
  for i, key in ipairs(redis.call('ZRANGEBYLEX', KEYS[1], '(' .. ARGV[2], '(' .. ARGV[3], 'LIMIT', 0, ARGV[4])) do
    page[i] = { key, redis.call('GET', ARGV[1] .. key) or redis.error_reply('ERR a record is missing: ' .. key) }
  end
  return page`;

export async function openRedis(url: string): Promise<Backend> {
  const { client, keyv } = await connect(url);
  const run: RunScript = (script, keys, args) => client.eval(script, { keys, arguments: args });
  let lease: Lease | undefined;

  async function page({ after, before }: Span, limit: number): Promise<Entry[]> {
    const rows = (await run(PAGE_SCRIPT, [INDEX_KEY], [PREFIX, after, before, String(limit)])) as [string, string][];
    return rows.map(([key, json]) => [key, unwrap(json)]);
  }

  const backend: Backend = {
    get: (key) => keyv.get(key),
    page,

    async write(changes) {
      const pairs = [...changes].flatMap(([key, value]) => [key, value ? JSON.stringify({ value }) : '']);
      await run(WRITE_SCRIPT, [INDEX_KEY, LEASES_KEY], [PREFIX, lease?.proof ?? '', ...pairs]);
    },

    // No transaction spans two servers, so reading each one in a single script is consistent.
    async *snapshot() {
      for await (const guildId of guildIds(backend)) yield await page(guildSpan(guildId), UNLIMITED);
    },

    claim(shards, watcher) {
      lease = new Lease(run, shards);
      return lease.acquire(watcher);
    },

    async risks() {
      // Hosted services often forbid CONFIG, and then there is no telling.
      const config = await client.configGet('*').catch(() => undefined);
      if (!config) return [];
      const isDurable = config.appendonly === 'yes' && config.appendfsync === 'always';
      const mayEvict = config['maxmemory-policy']?.startsWith('allkeys');
      return [
        ...(isDurable ? [] : ['Redis can lose announced results. Set "appendonly yes" and "appendfsync always".']),
        ...(mayEvict ? ['Redis may evict boards. Set "maxmemory-policy noeviction".'] : []),
      ];
    },

    async close() {
      // If Redis is away, the lease runs out by itself.
      if (lease) await within(1000, lease.release()).catch(() => {});
      if (client.isOpen) client.destroy();
    },
  };

  await readMeta(backend).catch(async (error) => {
    await backend.close();
    throw error;
  });
  return backend;
}

async function connect(url: string): Promise<{ client: RedisClientType; keyv: Keyv<Stored> }> {
  let hasConnected = false;
  const client: RedisClientType = createClient({
    url,
    // A write that is queued during an outage would land after the member was told that it failed.
    disableOfflineQueue: true,
    // Together these replace a connection that has gone silent.
    pingInterval: 5000,
    socket: {
      socketTimeout: 15_000,
      reconnectStrategy: (attempts, cause) => (hasConnected ? Math.min(attempts * 100, 1000) : cause),
    },
  });
  const adapter = new KeyvRedis<Stored>(client, { throwOnErrors: true, connectionTimeout: CONNECT_WITHIN_MS });
  const keyv = new Keyv<Stored>(adapter, { ...KEYV_OPTIONS, namespace: NAMESPACE });
  // The adapter's own error does not say why it could not connect.
  let cause: unknown;
  adapter.on('error', (error: unknown) => {
    cause ??= error;
  });
  await adapter.getClient().catch((error) => Promise.reject(cause ?? error));
  hasConnected = true;
  return { client, keyv };
}
