import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Services } from '../books/services';
import { hasExpired, isAuthentic } from '../documents/links';
import { findDocument, loadCreditNote, loadInvoice } from '../documents/load-printable';
import type { Printable } from '../documents/printable';
import { printer } from '../documents/printer';
import { pdfFileName } from '../documents/wording';
import { Invoice } from '../invoices/invoice.entity';
import { sharedLookUp } from '../tenants/shared-look-up';
import { sendError } from './errors';
import { Throttle } from './throttle';

export const MAX_LINK_OPENINGS_PER_MINUTE = 120;
const ID = /^\w{1,64}$/;

interface LinkRequest {
  Params: { tenantId: string; id: string };
  Querystring: { expires?: unknown; signature?: unknown };
}

export function registerDocumentRoutes(app: FastifyInstance, services: Services): void {
  const findSigner = sharedLookUp<{ secret: Buffer }>(
    services.database,
    'read',
    'SELECT id AS "tenantId", link_secret AS secret FROM tenants WHERE id = ANY ($1)',
  );
  const openings = new Throttle(
    services.clock,
    MAX_LINK_OPENINGS_PER_MINUTE,
    'This document is being opened too often.',
  );

  app.get<{ Params: { id: string } }>('/documents/:id.pdf', { onRequest: app.admit }, ({ params, apiKey }, reply) =>
    sendPdf(services, reply, apiKey, params.id),
  );

  app.get<LinkRequest>('/documents/:tenantId/:id.pdf', async ({ params: { tenantId, id }, query }, reply) => {
    reply.header('cache-control', 'no-store');
    const target = { tenantId, documentId: id, expires: Number(query.expires) };
    const secret = (await findSigner(tenantId))?.secret;
    if (!secret || typeof query.signature !== 'string' || !isAuthentic(secret, target, query.signature)) {
      return sendError(reply, 'FORBIDDEN', 'This link is not valid. Check that it was copied whole.');
    }
    if (hasExpired(target, services.clock())) {
      return sendError(reply, 'FORBIDDEN', 'This link has expired. Query pdfUrl again for a new one.');
    }
    openings.count(`${tenantId} ${id}`);
    return sendPdf(services, reply, { tenantId, customerId: null }, id);
  });
}

async function sendPdf(
  { database }: Services,
  reply: FastifyReply,
  { tenantId, customerId }: { tenantId: string; customerId: string | null },
  id: string,
): Promise<FastifyReply> {
  const document = ID.test(id)
    ? await database.run('read', tenantId, (transaction) => findDocument(transaction, id))
    : undefined;
  // A key that is limited to one customer sees only what was sent to that customer.
  if (!document || (customerId !== null && (document.customerId !== customerId || document.number === null))) {
    return sendError(reply, 'BAD_REQUEST', 'There is no such invoice or credit note.', 404);
  }

  const load = document instanceof Invoice ? loadInvoice : loadCreditNote;
  const { printable, pdf } = await printer.print(tenantId, () =>
    database.run<Printable>('read', tenantId, (transaction) => load(transaction, id)),
  );
  return reply
    .type('application/pdf')
    .header('content-disposition', `inline; filename="${pdfFileName(printable)}"`)
    .send(pdf);
}
