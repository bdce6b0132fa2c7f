import KeyvRedis, { type RedisClientType } from '@keyv/redis';
import type { Stored } from '../backend.ts';
import type { KeyRange } from '../keys.ts';
import { type AtomicAdapter, type KeyvRow, NO_VALUE } from './keyv.ts';
import { HAS_LOST_WRITES, LEASES_KEY, type Lease, type RunScript, WRITES_KEY } from './redis-lease.ts';

const NAMESPACE = 'guessbot';
const PREFIX = `${NAMESPACE}::`;
/** A sorted set of every key, since Redis itself can only list keys by scanning them all. */
const INDEX_KEY = 'guessbot-keys';
const CONNECT_WITHIN_MS = 5000;

/** Returns the new count of writes. The first three arguments are `Lease.writeGuard`, or empty without a lease. */
const WRITE_SCRIPT = `
  local isGuarded, prefix = ARGV[1] ~= '', ARGV[4]
  if isGuarded and redis.call('HEXISTS', KEYS[1], ARGV[1]) == 0 then
    return redis.error_reply('ERR this process no longer holds the lock on its shards')
  end
  if isGuarded and ${HAS_LOST_WRITES} then return redis.error_reply('ERR Redis has gone back to an earlier state') end
  for i = 5, #ARGV, 2 do
    if ARGV[i + 1] == '' then
      redis.call('ZREM', KEYS[3], ARGV[i])
      redis.call('DEL', prefix .. ARGV[i])
    else
      redis.call('ZADD', KEYS[3], 0, ARGV[i])
      redis.call('SET', prefix .. ARGV[i], ARGV[i + 1])
    end
  end
  return isGuarded and redis.call('HINCRBY', KEYS[2], ARGV[2], 1)`;

/** A key that is listed but has no value, as after an eviction, is returned as a damaged record. */
const PAGE_SCRIPT = `
  local page = {}
  for i, key in ipairs(redis.call('ZRANGEBYLEX', KEYS[1], '(' .. ARGV[2], '(' .. ARGV[3], 'LIMIT', 0, ARGV[4])) do
    page[i] = { key, redis.call('GET', ARGV[1] .. key) or '' }
  end
  return page`;

const GUILD_IDS_SCRIPT = `
  local ids, after = {}, ARGV[1]
  while #ids < tonumber(ARGV[3]) do
    local key = redis.call('ZRANGEBYLEX', KEYS[1], '(' .. after, '(' .. ARGV[2], 'LIMIT', 0, 1)[1]
    if not key then break end
    table.insert(ids, string.match(key, '^[^:]*'))
    after = ids[#ids] .. ';'
  end
  return ids`;

export class RedisAdapter extends KeyvRedis<Stored> implements AtomicAdapter {
  /** Once this is set, Redis refuses writes unless this process still holds the lease. */
  lease: Lease | undefined;
  readonly run: RunScript;

  constructor(client: RedisClientType) {
    super(client, { namespace: NAMESPACE, throwOnErrors: true, connectionTimeout: CONNECT_WITHIN_MS });
    this.run = (script, keys, args) => client.eval(script, { keys, arguments: args });
  }

  override async setMany(rows: KeyvRow[]): Promise<void> {
    const pairs = rows.flatMap(({ key, value }) => [key, value === NO_VALUE ? '' : value]);
    const guard = this.lease?.writeGuard ?? ['', '', ''];
    const writes = await this.run(WRITE_SCRIPT, [LEASES_KEY, WRITES_KEY, INDEX_KEY], [...guard, PREFIX, ...pairs]);
    if (this.lease) this.lease.confirmedWrites = Number(writes);
  }

  async page({ after, before }: KeyRange, limit: number): Promise<KeyvRow[]> {
    const pairs = await this.run(PAGE_SCRIPT, [INDEX_KEY], [PREFIX, after, before, String(limit)]);
    return (pairs as [string, string][]).map(([key, value]) => ({ key, value }));
  }

  async guildIdsIn({ after, before }: KeyRange, limit: number): Promise<string[]> {
    return (await this.run(GUILD_IDS_SCRIPT, [INDEX_KEY], [after, before, String(limit)])) as string[];
  }
}
