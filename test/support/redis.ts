import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect, onTestFinished } from 'vitest';
import { tempFolder } from './folder.ts';

export const hasRedis = !spawnSync('redis-server', ['--version']).error;
if (!hasRedis) {
  if (process.env.CI) throw new Error('redis-server is missing, and CI must not skip its tests.');
  console.warn('redis-server is not installed, so the Redis tests are skipped.');
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A real redis-server on loopback, which ends with the test. */
export async function startRedis(...options) {
  const [port, folder] = [await freePort(), tempFolder()];
  const durable = ['--appendonly', 'yes', '--appendfsync', 'always', '--save', ''];
  let child;
  let exited;
  const redis = {
    url: `redis://127.0.0.1:${port}`,
    signal: (signal) => child.kill(signal),
    kill() {
      child.kill('SIGKILL');
      return exited;
    },
    async start() {
      child = spawn('redis-server', ['--bind', '127.0.0.1', '--port', port, '--dir', folder, ...durable, ...options]);
      exited = once(child, 'exit');
      let log = '';
      child.stdout.on('data', (text) => (log += text));
      await expect.poll(() => log).toContain('Ready to accept connections');
    },
  };
  await redis.start();
  onTestFinished(() => redis.kill());
  return redis;
}
