import type { FastifyInstance } from 'fastify';
import { readInTurn } from '../../../platform/graphql/with-reader';
import { holdUntilRead } from '../../../platform/http/memory';
import type { Services } from '../../../platform/services';
import { sendFile, sendNotFound } from '../../documents/api/downloads';
import { pdfFile } from '../../documents/document-file';
import { loadForEmail, loadStyle } from '../../documents/load-printable';
import { withPageLink } from '../../documents/page-link';
import type { Paper } from '../../documents/printable';
import { type Printed, printer } from '../../documents/printer';
import { eInvoiceFile } from '../../e-invoices/files';
import { FORMATS } from '../../e-invoices/formats';
import { findEInvoices } from '../e-invoices';
import { readReceipt } from '../receipts';
import type { Visitor } from '../visit';
import type { AdmitVisitor } from './admit-visitor';
import { readAs } from './read-as';

export function registerFileRoutes(api: FastifyInstance, services: Services, admit: AdmitVisitor): void {
  api.get('/logo', async (request, reply) => {
    const { logo } = await readInTurn(services, await admit(request, 'reading'), loadStyle);
    if (!logo) return sendNotFound(reply, 'There is no logo.');
    holdUntilRead(reply, logo.content);
    return reply.type(logo.mediaType).send(logo.content);
  });

  api.get('/invoice.pdf', async (request, reply) => {
    const visitor = await admit(request, 'downloading');
    const { invoiceId } = visitor;
    const printed = await printFor(visitor, () =>
      readInTurn(services, visitor, async (transaction) =>
        withPageLink(transaction, services, invoiceId, await loadForEmail(transaction, invoiceId)),
      ),
    );
    return sendFile(reply, pdfFile(printed));
  });

  api.get<{ Params: { name: string } }>('/e-invoices/:name', async (request, reply) => {
    const visitor = await admit(request, 'downloading');
    const all = await readAs(services, visitor, async (reader, visit) =>
      findEInvoices(await reader.transaction(), visit),
    );
    const ready = all.find(({ format }) => FORMATS[format].fileName === request.params.name);
    if (!ready) return sendNotFound(reply, 'There is no such e-invoice.');
    return sendFile(reply, await eInvoiceFile(services, ready, (load) => printFor(visitor, load)));
  });

  api.get<{ Params: { id: string } }>('/receipts/:id', async (request, reply) => {
    const visitor = await admit(request, 'downloading');
    const receipt = await readAs(services, visitor, (reader, visit) => readReceipt(reader, visit, request.params.id));
    if (!receipt) return sendNotFound(reply, 'This invoice has no such payment.');
    return sendFile(reply, pdfFile(await printFor(visitor, () => Promise.resolve(receipt))));
  });
}

/** A firm's visitors have a queue of their own, so they cannot fill the firm's. */
function printFor<Document extends Paper>(
  { tenantId }: Visitor,
  load: () => Promise<Document>,
): Promise<Printed<Document>> {
  return printer.print(`visitors of ${tenantId}`, load);
}
