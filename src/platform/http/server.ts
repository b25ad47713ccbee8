import { randomUUID } from 'node:crypto';
import type { Server as HttpServer } from 'node:http';
import type { Socket } from 'node:net';
import { fastify, type FastifyInstance, LogController } from 'fastify';
import { declared } from '../features';
import type { Services } from '../services';
import { MIB } from '../values/sizes';
import { registerAdmission } from './admission';
import { handleError, sendError } from './errors';
import { registerExportRoutes } from './export-routes';
import { registerGraphqlRoute } from './graphql-route';
import { registerHeaders } from './headers';
import { registerHealthRoutes } from './health-routes';
import { registerBodyMetering } from './memory';
import { registerMetrics } from './metrics';
import { registerRequestLog } from './request-log';
import { registerWebRoutes } from './web-routes';

export const MAX_BODY_BYTES = MIB;
const MAX_CONNECTIONS = 10_000;
/** For a request's headers and body to arrive. */
const REQUEST_TIMEOUT_MS = 60_000;

export interface Server {
  /** The address that it listens on. */
  url: string;
  /** Takes no new connections, and answers the requests under way. */
  close(): Promise<void>;
}

export async function startServer(services: Services): Promise<Server> {
  const { host, port, publicUrl, trustedProxies } = services.settings;
  const app: FastifyInstance = fastify<HttpServer>({
    loggerInstance: services.logger,
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    bodyLimit: MAX_BODY_BYTES,
    requestTimeout: REQUEST_TIMEOUT_MS,
    trustProxy: trustedProxies.length > 0 && trustedProxies,
    // A request that slips in on an open connection is answered, rather than refused in a shape of Fastify's own.
    return503OnClosing: false,
  });
  app.server.maxConnections = MAX_CONNECTIONS;
  app.setErrorHandler(handleError);
  app.setNotFoundHandler((_request, reply) =>
    sendError(reply, 'BAD_REQUEST', 'There is nothing at this path. The API is at /graphql.', 404),
  );

  endConnectionsOnClose(app);

  await registerHeaders(app, services.settings);
  registerRequestLog(app);
  registerMetrics(app, services);
  registerAdmission(app, services);
  registerBodyMetering(app);
  registerHealthRoutes(app, services);
  await registerGraphqlRoute(app, services);
  registerExportRoutes(app, services);
  for (const register of declared('routes')) await register(app, services);
  await registerWebRoutes(app);

  const url = await app.listen({ host, port });
  services.publicUrl = publicUrl ?? url;
  return { url, close: () => app.close() };
}

/**
 * Browsers and load balancers open connections ahead of need. Node closes those that are between
 * requests when it stops, but would wait for one that has never carried any.
 */
function endConnectionsOnClose(app: FastifyInstance): void {
  const sockets = new Set<Socket>();
  app.server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  // A connection that is kept alive after its last reply would hold up the shutdown too.
  let isClosing = false;
  app.addHook('onSend', (_request, reply, _payload, done) => {
    if (isClosing) reply.header('connection', 'close');
    done();
  });
  app.addHook('preClose', (done) => {
    isClosing = true;
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    done();
  });
}
