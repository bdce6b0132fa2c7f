import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Claim, type ClaimWatcher, ShardLockedError, StoreError, UnusableStoreError } from '../backend.ts';

export const LEASES_KEY = 'guessbot-leases';
/**
 * How many writes each set of shards has made. It is kept apart from the leases, because a takeover deletes a lease.
 */
export const WRITES_KEY = 'guessbot-writes';
const LEASE_MS = 5000;
const RENEW_EVERY_MS = 1000;
const RETRY_EVERY_MS = 200;

/** After a failover only a restart is safe, because the new primary may lack data that this process has cached. */
const READ_ONLY_MESSAGE = 'it has become read-only, as after a failover';

/** A Lua condition, which is true if Redis counts fewer writes than it has confirmed. */
export const HAS_LOST_WRITES = `tonumber(redis.call('HGET', KEYS[2], ARGV[2]) or 0) < tonumber(ARGV[3])`;

/** Returns "held", "lost", or the id and expiry of a conflicting lease. Expired leases stay until taken over. */
const LEASE_SCRIPT = `
  local owner, wanted, lifeMs, isRenewal = ARGV[1], cjson.decode(ARGV[4]), ARGV[5], ARGV[6] == 'renew'
  if isRenewal and ${HAS_LOST_WRITES} then return 'lost' end
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  if redis.call('HEXISTS', KEYS[1], owner) == 0 then
    if isRenewal then return 'lost' end
    local ours, leases, expired = {}, redis.call('HGETALL', KEYS[1]), {}
    for _, id in ipairs(wanted.ids) do ours[id] = true end
    for i = 1, #leases, 2 do
      local lease = cjson.decode(leases[i + 1])
      local overlaps = lease.count ~= wanted.count
      for _, id in ipairs(lease.ids) do overlaps = overlaps or ours[id] end
      if overlaps and lease.endsAt > now then return leases[i] .. ' ' .. lease.endsAt end
      if overlaps then table.insert(expired, leases[i]) end
    end
    for _, other in ipairs(expired) do redis.call('HDEL', KEYS[1], other) end
  end
  wanted.endsAt = now + lifeMs
  redis.call('HSET', KEYS[1], owner, cjson.encode(wanted))
  return 'held'`;

export type RunScript = (script: string, keys: string[], args: string[]) => Promise<unknown>;

/** This process's lock on its shards. Every write checks it, so a process that has been replaced cannot write. */
export class Lease {
  readonly #id = randomUUID();
  readonly #run: RunScript;
  readonly #claim: Claim;
  /** The count of writes that Redis returned last. */
  confirmedWrites = 0;
  #isHeld = false;
  #isReleased = false;

  constructor(run: RunScript, claim: Claim) {
    this.#run = run;
    this.#claim = claim;
  }

  /** What each write sends for Redis to check. While the lease is not held, the id in it matches no lease. */
  get writeGuard(): string[] {
    return this.#argumentsFor(this.#isHeld ? this.#id : 'none');
  }

  async acquire(watcher: ClaimWatcher): Promise<void> {
    await this.#take();
    this.#isHeld = true;
    void this.#keepRenewing(watcher);
  }

  async release(): Promise<void> {
    this.#isReleased = true;
    await this.#run(`return redis.call('HDEL', KEYS[1], ARGV[1])`, [LEASES_KEY], [this.#id]);
  }

  get #counterName(): string {
    return `${this.#claim.ids} of ${this.#claim.count}`;
  }

  /** The first three arguments of the scripts that write and that renew. */
  #argumentsFor(id: string): string[] {
    return [id, this.#counterName, String(this.confirmedWrites)];
  }

  #request(mode: 'take' | 'renew'): Promise<unknown> {
    const terms = [JSON.stringify(this.#claim), String(LEASE_MS), mode];
    return this.#run(LEASE_SCRIPT, [LEASES_KEY, WRITES_KEY], [...this.#argumentsFor(this.#id), ...terms]);
  }

  /** Waits for the leases of dead processes to expire. If a lease is renewed meanwhile, its holder is still running. */
  async #take(): Promise<void> {
    const endings = new Map<string | undefined, string | undefined>();
    for (let answer = await this.#request('take'); answer !== 'held'; answer = await this.#request('take')) {
      const [holder, endsAt] = String(answer).split(' ');
      if ((endings.get(holder) ?? endsAt) !== endsAt) throw new ShardLockedError();
      endings.set(holder, endsAt);
      await sleep(RETRY_EVERY_MS);
    }
  }

  async #keepRenewing(watcher: ClaimWatcher): Promise<void> {
    while (!this.#isReleased) {
      try {
        this.#isHeld &&= (await this.#request('renew')) === 'held';
        if (!this.#isHeld && !this.#isReleased) {
          await this.#take();
          const read = `return redis.call('HGET', KEYS[1], ARGV[1])`;
          const keptWrites = Number(await this.#run(read, [WRITES_KEY], [this.#counterName]));
          await watcher.onRegained(keptWrites < this.confirmedWrites);
          this.confirmedWrites = Math.min(this.confirmedWrites, keptWrites);
          this.#isHeld = true;
        }
      } catch (error) {
        if (String(error).includes('READONLY')) return watcher.onLost(new StoreError(READ_ONLY_MESSAGE));
        // Any other failure means that Redis is unreachable, which the failing writes will report.
        if (error instanceof UnusableStoreError) return watcher.onLost(error);
      }
      await sleep(RENEW_EVERY_MS, undefined, { ref: false });
    }
  }
}
