import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import type { Attachment } from './world.ts';

/** A REST request from the bot, with the status and headers of its response. */
export interface Call {
  readonly method: string;
  readonly path: string;
  readonly body: unknown;
  readonly files: Attachment[];
  readonly responseHeaders: Record<string, string>;
  status?: number;
}

/** An error response, with its HTTP status and Discord's JSON error code. */
export class Rejection extends Error {
  readonly status: number;
  readonly code: number;

  constructor(status: number, code: number, message: string) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

export async function readCall(request: IncomingMessage): Promise<Call> {
  const { method = 'GET', url = '', headers } = request;
  const path = url.replace(/^\/api\/v10|\?.*$/g, '');
  const bytes = await buffer(request);
  const type = headers['content-type'] ?? '';
  let json = String(bytes);
  const files: Attachment[] = [];
  if (type.startsWith('multipart/')) {
    for (const [, part] of await new Response(bytes, { headers: { 'content-type': type } }).formData()) {
      if (typeof part === 'string') json = part;
      else files.push({ name: part.name, bytes: Buffer.from(await part.arrayBuffer()) });
    }
  }
  return { method, path, body: json ? JSON.parse(json) : undefined, files, responseHeaders: {} };
}
