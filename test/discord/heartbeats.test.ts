import { once } from 'node:events';
import { Events, GatewayCloseCodes } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../src/discord/gateway/client.ts';
import { Heartbeats } from '../../src/discord/gateway/heartbeats.ts';
import { REAL_TIMERS } from '../../src/discord/timers.ts';
import { startDiscord } from '../support/discord.ts';

/** The longest interval that a timer allows keeps the regular heartbeats out of the way. */
const heartbeatMs = 2 ** 31 - 1;

/** Logs a real client in to the fake Discord. `acknowledged` lists the shard of each heartbeat that was answered. */
async function connect(ids = [0]) {
  const { discord } = await startDiscord({ heartbeatMs, shards: ids.length });
  const { client, gateway } = createClient({ api: discord.apiUrl }, { count: ids.length, ids }, true);
  onTestFinished(() => client.destroy());
  const clock = { ms: 0 };
  const heartbeats = new Heartbeats(gateway, () => clock.ms, REAL_TIMERS);
  await Promise.all([once(client, Events.ClientReady), client.login(discord.world.token)]);
  const sockets = await gateway;
  const acknowledged = [];
  sockets.on('heartbeat', ({ shardId }) => acknowledged.push(shardId));
  return { discord, sockets, clock, heartbeats, acknowledged };
}

test('callers within a second share one heartbeat, and all wait for its acknowledgement', async () => {
  const { discord, clock, heartbeats, acknowledged } = await connect();
  const first = heartbeats.send(0).then(() => acknowledged.length);
  clock.ms = 999;
  const second = heartbeats.send(0).then(() => acknowledged.length);
  expect(await Promise.all([first, second])).toEqual([1, 1]);
  await heartbeats.send(0);
  await discord.gateway.flush();
  expect(acknowledged).toEqual([0]);
});

test.each([
  ['a second has passed', 1000],
  ['the clock was set back', -3_600_000],
])('another heartbeat is sent once %s', async (_, ms) => {
  const { clock, heartbeats, acknowledged } = await connect();
  await heartbeats.send(0);
  clock.ms = ms;
  await heartbeats.send(0);
  expect(acknowledged).toEqual([0, 0]);
});

test('shards do not share heartbeats', async () => {
  const { heartbeats, acknowledged } = await connect([0, 1]);
  await heartbeats.send(1);
  await heartbeats.send(0);
  expect(acknowledged).toEqual([1, 0]);
});

test('a heartbeat from a socket that has closed is not shared with the next socket', async () => {
  const { discord, sockets, heartbeats, acknowledged } = await connect();
  await heartbeats.send(0);
  const resumed = new Promise((resolve) => sockets.once('resumed', resolve));
  discord.gateway.disconnect(GatewayCloseCodes.UnknownError);
  await resumed;
  await heartbeats.send(0);
  expect(acknowledged).toEqual([0, 0]);
});

test('sending on a closed socket resolves instead of throwing', async () => {
  const { sockets, heartbeats, acknowledged } = await connect();
  await sockets.destroy();
  await expect(heartbeats.send(0)).resolves.toBeUndefined();
  expect(acknowledged).toEqual([]);
});

test('the wait ends even if the connection is dead and no acknowledgement comes', async () => {
  const { discord, heartbeats, acknowledged } = await connect();
  discord.gateway.isSilent = true;
  await expect(heartbeats.send(0)).resolves.toBeUndefined();
  expect(acknowledged).toEqual([]);
});
