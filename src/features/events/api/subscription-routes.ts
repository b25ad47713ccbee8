import type { IncomingMessage, Server } from 'node:http';
import type { Duplex } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import { handleProtocols } from 'graphql-ws';
import { WebSocketServer } from 'ws';
import type { Services } from '../../../platform/services';
import { SubscriptionServer } from '../subscriptions/subscription-server';

export const MAX_MESSAGE_BYTES = 65_536;

/** Any origin may connect, and show a key. The origin is checked if the socket relies on a cookie instead. */
export function registerSubscriptionRoutes(app: FastifyInstance, services: Services): void {
  const subscriptions = new SubscriptionServer(services);
  const sockets = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: MAX_MESSAGE_BYTES,
    handleProtocols,
    // One message a turn of the event loop, so that a talkative client cannot hold it.
    allowSynchronousEvents: false,
  });

  app.server.on('upgrade', (request: IncomingMessage, socket: Duplex, head: Buffer) => {
    if (request.headers.upgrade?.toLowerCase() === 'websocket' && /^\/graphql(\?|$)/.test(request.url ?? '')) {
      sockets.handleUpgrade(request, socket, head, (webSocket) => subscriptions.accept(webSocket, request));
    } else {
      serveWithoutUpgrade(app.server, request, socket, head);
    }
  });
  app.addHook('preClose', () => subscriptions.close());
}

/**
 * Node gives this listener every request that offers an upgrade, and some clients, such as Java's,
 * offer HTTP/2 with ordinary ones. Those go back to the server without the offer.
 */
function serveWithoutUpgrade(server: Server, request: IncomingMessage, socket: Duplex, head: Buffer): void {
  const { upgrade, connection, ...headers } = request.headersDistinct;
  const lines = [
    `${request.method ?? ''} ${request.url ?? ''} HTTP/${request.httpVersion}`,
    ...Object.entries(headers).flatMap(([name, values = []]) => values.map((value) => `${name}: ${value}`)),
    'connection: close',
  ];
  socket.unshift(Buffer.concat([Buffer.from(`${lines.join('\r\n')}\r\n\r\n`, 'latin1'), head]));
  server.emit('connection', socket);
}
