import type { FastifyInstance } from 'fastify';
import { callerOf } from './admission';

const PROBES: readonly unknown[] = ['/healthz', '/readyz', '/metrics'];

/** One line for each reply. It names the route and not the URL, which may hold a signature or a query. */
export function registerRequestLog(app: FastifyInstance): void {
  app.addHook('onResponse', (request, reply, done) => {
    const route = request.routeOptions.url;
    const principal = callerOf(request);
    const line = {
      method: request.method,
      route,
      status: reply.statusCode,
      ms: Math.round(reply.elapsedTime),
      address: request.ip,
      tenantId: principal?.tenantId,
      keyId: principal?.id,
    };
    request.log[PROBES.includes(route) || route?.endsWith('/assets/*') ? 'debug' : 'info'](line, 'answered');
    done();
  });
}
