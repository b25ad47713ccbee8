// The two ways to fetch a document's file: with an API key, and by a signed link.
import type { FastifyInstance, FastifyReply } from 'fastify';
import { isStaff, type Principal, serverTask } from '../../../platform/access/principal';
import type { Database } from '../../../platform/database/database';
import { sendError } from '../../../platform/http/errors';
import { holdUntilRead } from '../../../platform/http/memory';
import { Throttle } from '../../../platform/http/throttle';
import { UnderWay } from '../../../platform/http/under-way';
import type { Services } from '../../../platform/services';
import { UnavailableError } from '../../../platform/values/errors';
import type { CreditNote } from '../../credit-notes/credit-note.entity';
import type { Invoice } from '../../invoices/invoice.entity';
import { linkSecretLookUp } from '../../tenants/link-secret';
import { type DocumentFile, PDF_MEDIA_TYPE } from '../document-file';
import { findErasedAt } from '../erased-at';
import { hasExpired, isAuthentic, STAND_IN_SECRET, wasMadeBefore } from '../links';
import { findDocument } from '../load-printable';

export const MAX_LINK_OPENINGS_PER_MINUTE = 120;
/** For a tenant's staff, and as many again for its customers. Each holds a file, and waits for the pool of all tenants. */
export const MAX_DOWNLOADS_AT_ONCE = 128;
const ID = /^\w{1,64}$/;

const downloads = new UnderWay(
  MAX_DOWNLOADS_AT_ONCE,
  () => new UnavailableError('Too many documents are being fetched.'),
);

export interface DownloadRequest {
  principal: Principal;
  documentId: string;
  query: Partial<Record<string, unknown>>;
}

interface Route<Params> {
  Params: Params;
  Querystring: DownloadRequest['query'];
}

/** `ending` follows the document's id in the path. */
export function registerDownload(
  app: FastifyInstance,
  services: Services,
  ending: string,
  send: (reply: FastifyReply, request: DownloadRequest) => FastifyReply | Promise<FastifyReply>,
): void {
  const findSecret = linkSecretLookUp(services);
  const openings = new Throttle(
    services.clock,
    MAX_LINK_OPENINGS_PER_MINUTE,
    'This document is being opened too often.',
  );

  function sendIfRoom(reply: FastifyReply, request: DownloadRequest): Promise<FastifyReply> {
    const owner = `${request.principal.tenantId} ${isStaff(request.principal) ? 'staff' : 'customers'}`;
    return downloads.run(owner, () => send(reply, request));
  }

  app.get<Route<{ id: string }>>(`/documents/:id${ending}`, { onRequest: app.admit }, (request, reply) =>
    sendIfRoom(reply, { principal: request.principal, documentId: request.params.id, query: request.query }),
  );

  app.get<Route<{ tenantId: string; id: string }>>(`/documents/:tenantId/:id${ending}`, async (request, reply) => {
    const { query } = request;
    const { tenantId, id: documentId } = request.params;
    reply.header('cache-control', 'no-store');
    const target = {
      tenantId,
      documentId,
      ending,
      isOriginal: query.version === 'original',
      principalId: typeof query.key === 'string' ? query.key : undefined,
      expires: Number(query.expires),
    };
    const secret = (await findSecret(tenantId)) ?? STAND_IN_SECRET;
    if (typeof query.signature !== 'string' || !isAuthentic(secret, target, query.signature)) {
      return sendError(reply, 'FORBIDDEN', 'This link is not valid. Check that it was copied whole.');
    }
    if (hasExpired(target, services.clock())) {
      return sendError(reply, 'FORBIDDEN', 'This link has expired. Ask for a new one.');
    }
    const { principalId } = target;
    // For each principal, so that the links of a revoked one cannot lock the others out.
    openings.count(`${tenantId} ${principalId ?? ''} ${documentId}`);
    const principal = principalId
      ? await services.principals.find(tenantId, principalId)
      : serverTask(tenantId, 'link');
    if (!principal) {
      return sendError(reply, 'FORBIDDEN', 'Whoever made this link has lost their access. Ask for a new link.');
    }
    const erasedAt = await services.database.run('read', tenantId, (each) => findErasedAt(each, documentId));
    if (erasedAt && wasMadeBefore(target, erasedAt)) {
      return sendError(reply, 'FORBIDDEN', 'This link has ended. Ask for a new one.');
    }
    request.principal = principal;
    return sendIfRoom(reply, { principal, documentId, query });
  });
}

/** Undefined also if the caller may not see it. */
export async function findRequested(
  database: Database,
  { principal, documentId }: DownloadRequest,
): Promise<Invoice | CreditNote | undefined> {
  if (!ID.test(documentId)) return undefined;
  return database.run('read', principal.tenantId, (transaction) => findDocument(transaction, principal, documentId));
}

export function sendNotFound(reply: FastifyReply, message = 'There is no such invoice or credit note.'): FastifyReply {
  return sendError(reply, 'BAD_REQUEST', message, 404);
}

/**
 * A browser shows a PDF, and saves anything else. By RFC 6266, a client that reads only `filename`, such as curl, gets
 * the encoded name, which is just as distinct.
 */
export function sendFile(reply: FastifyReply, { fileName, mediaType, content }: DocumentFile): FastifyReply {
  holdUntilRead(reply, content);
  const encoded = encodeURIComponent(fileName);
  const names = `filename="${encoded}"${encoded === fileName ? '' : `; filename*=UTF-8''${encoded}`}`;
  const disposition = mediaType === PDF_MEDIA_TYPE ? 'inline' : 'attachment';
  return reply.type(mediaType).header('content-disposition', `${disposition}; ${names}`).send(content);
}
