import type { FastifyInstance } from 'fastify';
import type { Services } from '../../../platform/services';
import { ALL_E_INVOICE_FORMATS, type EInvoiceFormat } from '../../customers/e-invoice-format';
import { findRequested, registerDownload, sendFile, sendNotFound } from '../../documents/api/downloads';
import { printer } from '../../documents/printer';
import { assess, loadIssued } from '../assess';
import { eInvoiceFile } from '../files';
import { FORMATS } from '../formats';

export function endingOf(format: EInvoiceFormat): string {
  return `/${FORMATS[format].fileName}`;
}

export function registerEInvoiceRoutes(app: FastifyInstance, services: Services): void {
  const { database } = services;
  for (const format of ALL_E_INVOICE_FORMATS) {
    registerDownload(app, services, endingOf(format), async (reply, request) => {
      const document = await findRequested(database, request);
      if (!document) return sendNotFound(reply);
      if (document.number === null)
        return sendNotFound(reply, 'This invoice has not been sent, so it has no e-invoice.');

      const { tenantId } = document;
      const issued = await database.run('read', tenantId, (transaction) => loadIssued(transaction, document));
      const { ready, problems } = assess(issued, format);
      if (!ready) return sendNotFound(reply, problems.map(({ message }) => message).join(' '));
      return sendFile(reply, await eInvoiceFile(services, ready, (load) => printer.print(tenantId, load)));
    });
  }
}
