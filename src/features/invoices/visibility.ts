import { IS_THEIRS, theirIdsIn, type Visibility } from '../../platform/access/visibility';
import { EVENT_VIEW, WRITE_OFF_EVENTS } from './customer-events';
import { INVOICE_VIEW } from './customer-view';
import { InvoiceLine } from './invoice-line.entity';
import { Invoice } from './invoice.entity';
import { Movement } from './movement.entity';
import { FURTHER_DETAILS } from './party';

const SENT_TO_THEM = `${theirIdsIn('invoices')} AND number IS NOT NULL`;

export const visibility = {
  records: [{ entity: Invoice, role: 'READER' }],
  customerRows: [
    { entity: Invoice, where: `${IS_THEIRS} AND item.number IS NOT NULL` },
    { entity: InvoiceLine, where: `item.invoiceId IN (${SENT_TO_THEM})` },
    { entity: Movement, where: IS_THEIRS },
  ],
  customerFields: {
    Query: 'invoice invoices',
    Customer: 'amountDue amountsDue invoices',
    Invoice: `id number externalId status currency customer seller buyer createdAt issuedOn dueOn memo lines subtotal
      platformFeePercent platformFee tax taxes total amountPaid amountCredited amountWrittenOff amountDue lacksTaxRate
      pricesIncludeTax grossSubtotal grossPlatformFee paymentTermsDays buyerReference purchaseOrder servicePeriod
      convertedTax`,
    ConvertedTax: 'rate amount taxes',
    InvoiceLine: `id description quantity unit unitPrice discountPercent discountAmount taxCategory taxPercent
      taxExemptionReason net gross`,
    InvoiceTax: 'category percent base amount',
    Period: 'from through',
    Party: `name address taxId email ${FURTHER_DETAILS.join(' ')}`,
  },
  customerEvents: {
    // None of these can happen to a draft, except its cancellation, which leaves it without a number.
    types: [
      'invoice.sent',
      'invoice.imported',
      'invoice.overdue',
      'invoice.amounts_changed',
      'invoice.paid',
      'invoice.credited',
      'invoice.written_off',
      'invoice.reopened',
      'invoice.cancelled',
    ],
    subjects: SENT_TO_THEM,
    except: WRITE_OFF_EVENTS,
  },
  customerViews: [INVOICE_VIEW, EVENT_VIEW],
} satisfies Visibility;
