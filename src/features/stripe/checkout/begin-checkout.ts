import { present } from '../../../platform/values/collections';
import { found, Refusal } from '../../../platform/values/refusal';
import type { Operation } from '../../../platform/writer/operation';
import { localeOf } from '../../documents/locale';
import { asCustomerSees } from '../../invoices/customer-view';
import { Invoice } from '../../invoices/invoice.entity';
import { findLinks } from '../../payment-links/find-links';
import { isChargeable } from './chargeable';
import { nextCheck, wasJustRefused } from './check-times';
import { isUnderWay, StripeCheckout } from './checkout.entity';
import { findLatest } from './find-checkouts';

type Input = Pick<StripeCheckout, 'invoiceId' | 'language' | 'successUrl' | 'cancelUrl'>;

/** Gives the invoice's latest checkout if that still stands, or else begins one for what is due, before Stripe is asked. */
export const beginCheckout: Operation<Input, { checkout: StripeCheckout }> = {
  name: 'beginCheckout',
  returns: { checkout: StripeCheckout },

  async decide(books, input) {
    const { transaction, now } = books;
    const latest = await findLatest(transaction, input.invoiceId);
    if (latest && (isUnderWay(latest) || wasJustRefused(latest, now))) return { checkout: latest };

    const invoice = found(await transaction.find(Invoice, input.invoiceId), 'invoice', ['invoiceId']);
    const [link] = await findLinks(transaction, [invoice]);
    const due = { amount: asCustomerSees(invoice, books.today).amountDue, currency: invoice.currency };
    if (!link || !isChargeable(due, latest)) {
      throw new Refusal('INVALID_INVOICE_STATUS', ['invoiceId'], 'Nothing is due that Stripe could charge.');
    }

    const checkout = books.insert(StripeCheckout, {
      ...input,
      ...due,
      id: books.newId(StripeCheckout),
      ordinal: (latest?.ordinal ?? 0) + 1,
      linkEdition: link.edition ?? null,
      title: `${localeOf(input.language).words.invoice} ${present(invoice.number)}`,
      createdAt: now,
      status: 'OPENING',
      sessionId: null,
      paymentIntentId: null,
      isAmountRefused: false,
      problem: null,
      checkAt: nextCheck('OPENING', now),
      retryAt: null,
    });
    return { checkout };
  },
};
