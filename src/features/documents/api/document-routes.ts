import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Principal } from '../../../platform/access/principal';
import { checkIsStaff } from '../../../platform/access/roles';
import type { Database } from '../../../platform/database/database';
import type { Transaction } from '../../../platform/database/transaction';
import { sendError } from '../../../platform/http/errors';
import type { Services } from '../../../platform/services';
import { LANGUAGES, readLanguage } from '../../../platform/values/language';
import { CreditNote } from '../../credit-notes/credit-note.entity';
import { type DocumentFile, pdfFile } from '../document-file';
import { PDF_ENDING } from '../links';
import { loadInvoice } from '../load-printable';
import { hasOriginal, originalPdf } from '../original';
import { withPageLink } from '../page-link';
import type { Printable } from '../printable';
import { printer } from '../printer';
import { loadSample, SAMPLE_ID } from '../sample';
import { type DownloadRequest, findRequested, registerDownload, sendFile, sendNotFound } from './downloads';

export function registerDocumentRoutes(app: FastifyInstance, services: Services): void {
  registerDownload(app, services, PDF_ENDING, (reply, request) => {
    const { version, language } = request.query;
    if (version !== undefined && version !== 'original') {
      return sendError(reply, 'BAD_REQUEST', 'version must be "original", or be left out.');
    }
    if (request.documentId === SAMPLE_ID) return sendSample(services, reply, request.principal, language);
    return sendDocument(services, reply, request);
  });
}

async function sendDocument(services: Services, reply: FastifyReply, request: DownloadRequest): Promise<FastifyReply> {
  const { database } = services;
  const document = await findRequested(database, request);
  if (!document) return sendNotFound(reply);
  const { tenantId, id } = document;
  const isOriginal = request.query.version === 'original';
  if (isOriginal && !hasOriginal(document)) {
    return sendNotFound(reply, 'This invoice has no original: it was imported, or never sent.');
  }

  // Nothing on a credit note changes, so its original is its only PDF.
  const file =
    isOriginal || document instanceof CreditNote
      ? await originalPdf(services, document, (load) => printer.print(tenantId, load))
      : await printAfresh(database, tenantId, async (transaction) => {
          const invoice = await loadInvoice(transaction, id);
          // A link that names nobody may be a revoked key's, and must not lead to one that lasts.
          return request.principal.isServerTask ? invoice : withPageLink(transaction, services, id, invoice);
        });
  return sendFile(reply, file);
}

async function sendSample(
  { database, clock }: Services,
  reply: FastifyReply,
  principal: Principal,
  given: unknown,
): Promise<FastifyReply> {
  checkIsStaff(principal, 'READER', 'the sample invoice');
  const language = typeof given === 'string' ? readLanguage(given) : undefined;
  if (given !== undefined && !language) {
    return sendError(
      reply,
      'BAD_REQUEST',
      `language must be one of ${LANGUAGES.join(', ')}, with or without a region.`,
    );
  }
  const load = (transaction: Transaction): Promise<Printable> => loadSample(transaction, clock(), language);
  return sendFile(reply, await printAfresh(database, principal.tenantId, load));
}

async function printAfresh(
  database: Database,
  tenantId: string,
  load: (transaction: Transaction) => Promise<Printable>,
): Promise<DocumentFile> {
  return pdfFile(await printer.print(tenantId, () => database.run('read', tenantId, load)));
}
