import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Claim, type ClaimWatcher, StoreError, TakenError, UnusableStoreError } from '../backend.ts';

export const LEASES_KEY = 'guessbot-leases';
const LEASE_MS = 5000;
const RENEW_EVERY_MS = 1000;
const RETRY_EVERY_MS = 200;

/** Only a new start is safe, as the new primary may lack what this process remembers. */
const DEMOTED = 'it has become read-only, as after a failover';

/** Answers "held", "missing" or the lease that is in the way. An expired lease stands until someone takes it over. */
const LEASE_SCRIPT = `
  local owner, wanted, lifeMs, isRenewal = ARGV[1], cjson.decode(ARGV[2]), ARGV[3], ARGV[4] == 'renew'
  local time = redis.call('TIME')
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  if redis.call('HEXISTS', KEYS[1], owner) == 0 then
    if isRenewal then return 'missing' end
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

/** This process's hold on its shards. Every write checks it, so a holder that was replaced can do no harm. */
export class Lease {
  readonly #id = randomUUID();
  readonly #run: RunScript;
  readonly #claim: Claim;
  #isHeld = false;
  #isReleased = false;

  constructor(run: RunScript, claim: Claim) {
    this.#run = run;
    this.#claim = claim;
  }

  /** What a write must find among the leases. While ours is in doubt, it is nothing that could be there. */
  get proof(): string {
    return this.#isHeld ? this.#id : 'none';
  }

  async acquire(watcher: ClaimWatcher): Promise<void> {
    await this.#take();
    this.#isHeld = true;
    void this.#keep(watcher);
  }

  async release(): Promise<void> {
    this.#isReleased = true;
    await this.#run(`return redis.call('HDEL', KEYS[1], ARGV[1])`, [LEASES_KEY], [this.#id]);
  }

  #ask(mode: 'take' | 'renew'): Promise<unknown> {
    return this.#run(LEASE_SCRIPT, [LEASES_KEY], [this.#id, JSON.stringify(this.#claim), String(LEASE_MS), mode]);
  }

  /** Waits out the leases of dead holders. One that changes meanwhile is being renewed, so its holder is alive. */
  async #take(): Promise<void> {
    const endings = new Map<string | undefined, string | undefined>();
    for (let answer = await this.#ask('take'); answer !== 'held'; answer = await this.#ask('take')) {
      const [holder, endsAt] = String(answer).split(' ');
      if ((endings.get(holder) ?? endsAt) !== endsAt) throw new TakenError();
      endings.set(holder, endsAt);
      await sleep(RETRY_EVERY_MS);
    }
  }

  async #keep(watcher: ClaimWatcher): Promise<void> {
    while (!this.#isReleased) {
      try {
        this.#isHeld &&= (await this.#ask('renew')) === 'held';
        if (!this.#isHeld && !this.#isReleased) {
          await this.#take();
          await watcher.onRegained();
          this.#isHeld = true;
        }
      } catch (error) {
        if (String(error).includes('READONLY')) return watcher.onLost(new StoreError(DEMOTED));
        // Any other failure means that Redis is away, which the writes report.
        if (error instanceof UnusableStoreError) return watcher.onLost(error);
      }
      await sleep(RENEW_EVERY_MS, undefined, { ref: false });
    }
  }
}
