import { randomBytes } from 'node:crypto';
import type { RowsBy } from '../../platform/database/transaction';
import { pluck } from '../../platform/values/collections';
import { found, Refusal } from '../../platform/values/refusal';
import type { Operation } from '../../platform/writer/operation';
import { Invoice } from '../invoices/invoice.entity';
import { invoiceSnapshot } from '../invoices/snapshot';
import { ReplacePaymentPageUrlInput } from './api/link.types';
import { ReplacedLink } from './replaced-link.entity';

interface Loaded {
  invoices: RowsBy<Invoice>;
  replaced: RowsBy<ReplacedLink>;
}

export const replacePaymentPageUrl: Operation<ReplacePaymentPageUrlInput, { invoice: Invoice }, Loaded> = {
  name: 'replacePaymentPageUrl',
  input: ReplacePaymentPageUrlInput,
  returns: { invoice: Invoice },

  async load(transaction, inputs) {
    const [invoices, replaced] = await Promise.all([
      transaction.findEach(Invoice, 'id', pluck(inputs, 'invoiceId')),
      transaction.findEach(ReplacedLink, 'invoiceId', pluck(inputs, 'invoiceId')),
    ]);
    return { invoices, replaced };
  },

  decide(books, { invoiceId }, { invoices, replaced }) {
    const invoice = found(invoices.get(invoiceId), 'invoice', ['invoiceId']);
    if (invoice.number === null) {
      const message = 'This invoice has not been sent, so it has no link to replace.';
      throw new Refusal('INVALID_INVOICE_STATUS', ['invoiceId'], message);
    }

    const edition = randomBytes(4).toString('hex');
    const link = replaced.get(invoiceId);
    if (link) books.update(link, { edition });
    else replaced.set(invoiceId, books.insert(ReplacedLink, { invoiceId, edition }));
    books.emit('invoice.link_replaced', invoiceSnapshot(invoice));
    return { invoice };
  },
};
