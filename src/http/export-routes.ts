import type { ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import type { Services } from '../books/services';
import { beginExport, type ExportName, EXPORTS } from '../reports/export/export';
import { sendError } from './errors';

/** For a tenant's staff, and as many again for its customers. Each holds a page in memory and takes turns to read. */
export const MAX_EXPORTS_AT_ONCE = 4;
const STALL_LIMIT_MS = 60_000;
const RETRY_AFTER_SECONDS = 5;

export function registerExportRoutes(app: FastifyInstance, { database }: Services): void {
  const owners = new Map<ServerResponse, string>();
  // A download can take longer than a shutdown may.
  app.addHook('preClose', (done) => {
    for (const response of owners.keys()) response.destroy();
    done();
  });

  for (const name of Object.keys(EXPORTS) as ExportName[]) {
    app.get(`/exports/${name}`, { onRequest: app.admit, exposeHeadRoute: false }, async (request, reply) => {
      const { tenantId, customerId } = request.apiKey;
      const { mediaType, isForCustomers } = EXPORTS[name];
      if (customerId && !isForCustomers) {
        return sendError(reply, 'FORBIDDEN', 'A key that is limited to one customer cannot export the journal.');
      }

      const owner = `${tenantId} ${customerId ? 'customers' : 'staff'}`;
      if ([...owners.values()].filter((other) => other === owner).length >= MAX_EXPORTS_AT_ONCE) {
        const message = `At most ${MAX_EXPORTS_AT_ONCE} exports run at once. Try again when one has finished.`;
        return sendError(reply.header('retry-after', RETRY_AFTER_SECONDS), 'RATE_LIMITED', message);
      }
      const response = reply.raw;
      // The client left while its key was checked, so the `close` that would free its place has passed.
      if (response.closed) return reply.hijack();
      owners.set(response, owner);
      response.once('close', () => owners.delete(response));
      response.setTimeout(STALL_LIMIT_MS, () => response.destroy());

      const chunks = await beginExport(database, name, { tenantId, customerId });
      // If the stream fails, Fastify drops the connection without the last chunk, which clients report as an error.
      return reply
        .type(`${mediaType}; charset=utf-8`)
        .header('content-disposition', `attachment; filename="${name}"`)
        .send(Readable.from(chunks, { objectMode: false }));
    });
  }
}
