import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import type { Playground } from './playground.ts';
import { ACTION, SEAT } from './protocol.ts';

const MAX_BODY_BYTES = 16_384;
const MAX_CONNECTIONS = 100;

const FILES: ReadonlyMap<string, readonly [name: string, type: string]> = new Map([
  ['GET /', ['index.html', 'text/html']],
  ['GET /main.js', ['main.js', 'text/javascript']],
  ['GET /style.css', ['style.css', 'text/css']],
]);

const HEADERS = {
  // The message components set style attributes.
  'content-security-policy':
    "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
  'x-dns-prefetch-control': 'off',
  'cache-control': 'no-store',
};

type Answer = readonly [status: number, type: string, body: string | Buffer];

const data = (body: object, status = 200): Answer => [status, 'application/json', JSON.stringify(body)];
const refusal = (status: number, error: string): Answer => data({ error }, status);

/** Serves the page, `GET /view` and `POST /act`. Tabs poll, so the server keeps no state for each tab. */
export function createPlaygroundServer(playground: Playground): Server {
  const server = createServer(async (request, response) => {
    const [status, type, body] = await answer(request, playground).catch((error) => refusal(500, String(error)));
    response.writeHead(status, { ...HEADERS, 'content-type': `${type}; charset=utf-8` }).end(body);
  });
  server.maxConnections = MAX_CONNECTIONS;
  return server;
}

/** Resolves to the page's address. */
export async function listen(server: Server, port: number): Promise<string> {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

/** Checks Host and Origin, because another site could reach loopback directly or through DNS rebinding. */
function isSameOrigin({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const hosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  return hosts.includes(host ?? '') && (origin === undefined || origin === `http://${host}`);
}

async function answer(request: IncomingMessage, playground: Playground): Promise<Answer> {
  if (!isSameOrigin(request)) return refusal(403, 'The playground answers only its own page.');
  const [path, query] = (request.url ?? '').split('?');
  const route = `${request.method} ${path}`;
  const file = FILES.get(route);
  if (file) return [200, file[1], await readFile(new URL(`page/${file[0]}`, import.meta.url))];
  if (route !== 'GET /view' && route !== 'POST /act') return refusal(404, 'There is no such page.');

  const seat = SEAT.safeParse(Object.fromEntries(new URLSearchParams(query))).data;
  if (!seat) return refusal(400, 'There is no such member or channel.');
  if (route === 'GET /view') return data(await playground.view(seat));

  const length = Number(request.headers['content-length'] ?? Number.POSITIVE_INFINITY);
  if (length > MAX_BODY_BYTES) return refusal(413, 'That is too long.');
  const action = ACTION.safeParse(await json(request).catch(() => undefined)).data;
  return action ? data(await playground.act(seat, action)) : refusal(400, 'That cannot be sent.');
}
