import { once } from 'node:events';
import { createServer } from 'node:http';
import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';
import type { Bot } from '../bot/bot.ts';
import type { Counter as CounterName, Monitor } from '../discord/monitor.ts';
import type { Store } from '../store/store.ts';
import type { BackupFolder } from './backups/folder.ts';
import { Failure, messageOf } from './failure.ts';

const PREFIX = 'guessbot_';

interface Reported {
  readonly bot: Bot;
  readonly store: Store;
  readonly backups: BackupFolder;
}

type Answer = readonly [status: number, type: string, body: string];

/** Serves `/healthz` and `/metrics`. */
export class StatusServer {
  readonly #registry = new Registry();
  readonly #server = createServer();
  readonly #counters: Readonly<Record<CounterName, Counter<'kind'>>> = {
    outcomes: this.#counter('outcomes', "Members' moves, by outcome"),
    posts: this.#counter('posts', 'Attempts to post from the outbox, by result'),
    dropped: this.#counter('dropped', 'Replies that were dropped, by cause'),
    errors: this.#counter('errors', 'Events that failed, by cause'),
  };

  readonly count: Monitor['count'] = (counter, kind) => this.#counters[counter].inc({ kind });

  async listen(port: number, host: string, { bot, store, backups }: Reported): Promise<void> {
    collectDefaultMetrics({ register: this.#registry, prefix: PREFIX });
    this.#gauge('servers', 'Servers on these shards', () => bot.load.guilds);
    this.#gauge('outbox_waiting', 'Replies waiting to be posted', () => bot.load.waiting);
    this.#gauge('gateway_connected', '1 while every shard is connected', () => Number(bot.isConnected));
    this.#gauge('last_backup_timestamp_seconds', 'When the newest automatic backup was begun, or 0', async () => {
      const newest = await backups.newest(bot.deps.now()).catch(() => undefined);
      return (newest?.begunAt ?? 0) / 1000;
    });
    this.#server.on('request', async ({ url = '' }, response) => {
      const [status, type, body] = await this.#answer(url.split('?')[0], bot, store).catch(
        (error): Answer => [500, 'text/plain', messageOf(error)],
      );
      response.writeHead(status, { 'content-type': type }).end(body);
    });
    try {
      await once(this.#server.listen(port, host), 'listening');
    } catch (error) {
      throw new Failure(`HTTP_PORT and HTTP_HOST cannot be used: ${messageOf(error)}. Choose a free local port.`);
    }
  }

  close(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(path: string | undefined, bot: Bot, store: Store): Promise<Answer> {
    if (path === '/metrics') return [200, this.#registry.contentType, await this.#registry.metrics()];
    if (path !== '/healthz') return [404, 'text/plain', 'Not found. Try /healthz or /metrics.\n'];
    const canWrite = await store.probe().then(
      () => true,
      () => false,
    );
    const health = { gateway: bot.isConnected, store: canWrite, discord: bot.watchdog.isHealthy };
    return [Object.values(health).every(Boolean) ? 200 : 503, 'application/json', JSON.stringify(health)];
  }

  #counter(name: string, help: string): Counter<'kind'> {
    return new Counter({ name: `${PREFIX}${name}_total`, help, labelNames: ['kind'], registers: [this.#registry] });
  }

  #gauge(name: string, help: string, read: () => number | Promise<number>): void {
    const gauge: Gauge = new Gauge({
      name: PREFIX + name,
      help,
      registers: [],
      collect: async () => gauge.set(await read()),
    });
    this.#registry.registerMetric(gauge);
  }
}
