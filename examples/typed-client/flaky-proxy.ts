import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';

/** Stands between a client and a local server. The server answers the first request, but the client never hears it. */
export async function startFlakyProxy(target: string): Promise<{ url: string; close(): void }> {
  let hasDropped = false;
  const proxy = createServer((request, response) => {
    const forwarded = forward(target, { method: request.method, headers: request.headers }, (reply) => {
      if (hasDropped) return void reply.pipe(response.writeHead(reply.statusCode ?? 502, reply.headers));
      hasDropped = true;
      reply.resume();
      response.destroy();
    });
    request.pipe(forwarded).on('error', () => response.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  return { url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/graphql`, close: () => proxy.close() };
}
