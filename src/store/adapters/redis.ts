import { isIP } from 'node:net';
import { createClient, type RedisClientType } from '@keyv/redis';
import { type Backend, guildIds, readMeta, SNAPSHOT_PAGE_SIZE } from '../backend.ts';
import { guildKeys } from '../keys.ts';
import { within } from '../time-limits.ts';
import { recordOf, throughKeyv } from './keyv.ts';
import { RedisAdapter } from './redis-adapter.ts';
import { Lease } from './redis-lease.ts';

const UNLIMITED = -1;

export async function openRedis(url: string): Promise<Backend> {
  const { client, adapter } = await connect(url);

  const backend: Backend = {
    ...throughKeyv(adapter),

    // No transaction spans two servers, so reading each one in a single script is consistent.
    async *snapshot() {
      for await (const batch of guildIds(backend)) {
        for (const guildId of batch) {
          const rows = await adapter.page(guildKeys(guildId), UNLIMITED);
          while (rows.length > 0) yield rows.splice(0, SNAPSHOT_PAGE_SIZE).map(recordOf);
        }
      }
    },

    claim(shards, watcher) {
      adapter.lease = new Lease(adapter.run, shards);
      return adapter.lease.acquire(watcher);
    },

    async risks() {
      // Hosted services often forbid CONFIG, and then the settings cannot be checked.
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
      // If Redis is unreachable, the lease expires by itself.
      if (adapter.lease) await within(1000, adapter.lease.release()).catch(() => {});
      if (client.isOpen) client.destroy();
    },
  };

  await readMeta(backend).catch(async (error) => {
    await backend.close();
    throw error;
  });
  return backend;
}

async function connect(url: string): Promise<{ client: RedisClientType; adapter: RedisAdapter }> {
  let hasConnected = false;
  const { protocol, hostname } = new URL(url);
  // Hosted services pick the database by the TLS server name (SNI), which the client does not send by default.
  const hasName = protocol === 'rediss:' && !isIP(hostname.replace(/[[\]]/g, ''));
  const client: RedisClientType = createClient({
    url,
    // A write that is queued during an outage would land after the member was told that it failed.
    disableOfflineQueue: true,
    // `pingInterval` and `socketTimeout` together detect a dead connection, so that the client reconnects.
    pingInterval: 5000,
    socket: {
      ...(hasName && { tls: true, servername: hostname }),
      socketTimeout: 15_000,
      reconnectStrategy: (attempts, cause) => (hasConnected ? Math.min(attempts * 100, 1000) : cause),
    },
  });
  const adapter = new RedisAdapter(client);
  // The adapter's own error does not say why it could not connect.
  let cause: unknown;
  adapter.on('error', (error: unknown) => {
    cause ??= error;
  });
  await adapter.getClient().catch((error) => Promise.reject(cause ?? error));
  hasConnected = true;
  return { client, adapter };
}
