import type { ResultOf } from 'gql.tada';
import { graphql, MoneyFields } from '../api/graphql';
import { AddressParts } from '../customers/address';
import { TotalsParts } from './totals';

export const LineParts = graphql(
  `
    fragment Line on InvoiceLine {
      id
      description
      quantity
      unit
      unitPrice
      discountPercent
      discountAmount
      taxCategory
      taxPercent
      taxExemptionReason
      accountCode
      gross {
        ...Money
      }
      net {
        ...Money
      }
    }
  `,
  [MoneyFields],
);

export const InvoiceQuery = graphql(
  `
    query Invoice($id: ID!) {
      invoice(id: $id) {
        id
        number
        status
        version
        currency
        issuedOn
        dueOn
        paymentTermsDays
        servicePeriod {
          from
          through
        }
        buyerReference
        purchaseOrder
        pricesIncludeTax
        memo
        externalId
        platformFeePercent
        lacksTaxRate
        sendsReminders
        originalPdfUrl
        paymentPageUrl
        customer {
          id
          name
          email
          additionalEmails
          archivedAt
          erasedAt
          credits {
            ...Money
          }
          taxCategory
          paymentTermsDays
          buyerReference
          eInvoiceFormat
        }
        buyer {
          vatId
          postalAddress {
            ...AddressParts
          }
          name
          address
          taxId
        }
        lines {
          ...Line
          grossCredited {
            ...Money
          }
          netCredited {
            ...Money
          }
        }
        ...Totals
        convertedTax {
          rate
          amount {
            ...Money
          }
        }
        amountPaid {
          ...Money
        }
        amountCredited {
          ...Money
        }
        amountWrittenOff {
          ...Money
        }
        amountDue {
          ...Money
        }
      }
    }
  `,
  [AddressParts, LineParts, MoneyFields, TotalsParts],
);

export type Invoice = NonNullable<ResultOf<typeof InvoiceQuery>['invoice']>;

export type Line = ResultOf<typeof LineParts>;

/** What an invoice has in common with a template for invoices. */
export type InvoiceContent = { lines: Line[] } & Pick<
  Invoice,
  'currency' | 'pricesIncludeTax' | 'platformFeePercent' | 'buyerReference' | 'purchaseOrder' | 'memo'
>;

export interface InvoiceProps {
  invoice: Invoice;
}
