import type { ServerResponse } from 'node:http';
import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply } from 'fastify';
import { isStaff } from '../access/principal';
import { checkMaySee } from '../access/roles';
import { beginExport, type Chunks, isText } from '../exports/export';
import { readExportParameters } from '../exports/parameters';
import { declared } from '../features';
import type { Services } from '../services';
import { sendError } from './errors';
import { spool } from './spool';

/** For a tenant's staff, and as many again for its customers. Each holds a page in memory and takes turns to read. */
export const MAX_EXPORTS_AT_ONCE = 4;
const STALL_LIMIT_MS = 60_000;
const RETRY_AFTER_SECONDS = 5;

export function registerExportRoutes(app: FastifyInstance, services: Services): void {
  const { database, clock } = services;
  const owners = new Map<ServerResponse, string>();
  // A download can take longer than a shutdown may.
  app.addHook('preClose', (done) => {
    for (const response of owners.keys()) response.destroy();
    done();
  });

  for (const file of declared('exports')) {
    const { name, mediaType, entity } = file;
    app.get(`/exports/${name}`, { onRequest: app.admit, exposeHeadRoute: false }, async (request, reply) => {
      const { principal } = request;
      checkMaySee(principal, entity, name);
      const parameters = readExportParameters(file, request.query as Record<string, unknown>);

      const owner = `${principal.tenantId} ${isStaff(principal) ? 'staff' : 'customers'}`;
      if ([...owners.values()].filter((other) => other === owner).length >= MAX_EXPORTS_AT_ONCE) {
        const message = `At most ${MAX_EXPORTS_AT_ONCE} exports run at once. Try again when one has finished.`;
        return sendError(reply.header('retry-after', RETRY_AFTER_SECONDS), 'RATE_LIMITED', message);
      }
      const response = reply.raw;
      // The client left while its key was checked, so the `close` that would free its place has passed.
      if (response.closed) return reply.hijack();
      owners.set(response, owner);
      response.once('close', () => owners.delete(response));

      const chunks = await beginExport(database, file, { ...parameters, principal, services, now: clock() });
      const body = isText(file) ? await bodyWithKnownEnd(chunks, reply) : streamOf(chunks);
      if (!body) return reply.hijack();
      response.setTimeout(STALL_LIMIT_MS, () => response.destroy());
      return reply
        .type(isText(file) ? `${mediaType}; charset=utf-8` : mediaType)
        .header('content-disposition', `attachment; filename="${name}"`)
        .send(body);
    });
  }
}

/**
 * A reply that breaks off must look broken. Over HTTP/1.1 it lacks its last chunk. HTTP/1.0, which nginx speaks by
 * default, has no chunks, so there the whole file is written first to give its length. Undefined if the client left.
 */
async function bodyWithKnownEnd(chunks: Chunks, reply: FastifyReply): Promise<Readable | undefined> {
  if (reply.request.raw.httpVersion !== '1.0') return streamOf(chunks);
  const { body, length } = await spool(whileAwaited(chunks, reply.raw));
  if (reply.raw.closed) return void body.destroy();
  reply.header('content-length', length);
  return body;
}

function streamOf(chunks: Chunks): Readable {
  return Readable.from(chunks, { objectMode: false });
}

async function* whileAwaited(chunks: Chunks, response: ServerResponse): Chunks {
  for await (const chunk of chunks) {
    if (response.closed) return;
    yield chunk;
  }
}
