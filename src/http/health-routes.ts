import type { FastifyInstance } from 'fastify';
import type { Services } from '../books/services';

export function registerHealthRoutes(app: FastifyInstance, { database }: Services): void {
  app.get('/healthz', () => ({ status: 'ok' }));

  // These need no key, so concurrent probes share one query.
  let probe: Promise<boolean> | undefined;
  app.get('/readyz', async (_request, reply) => {
    probe ??= database
      .administer('SELECT WHERE NOT pg_is_in_recovery()')
      .then(
        (rows) => rows.length > 0,
        () => false,
      )
      .finally(() => (probe = undefined));
    return (await probe) ? { status: 'ready' } : reply.code(503).send({ status: 'the database is not taking writes' });
  });
}
