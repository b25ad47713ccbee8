import type { Invoice } from '../../features/invoices/invoice.entity';
import { postTransaction } from '../../features/ledger/post-transaction';
import { CASH } from '../../features/payments/accounts';
import { recordPayment } from '../../features/payments/record-payment';
import { type Currency, parseCurrency } from '../../platform/values/currency';
import { type MoneyInput, toMoneyInput } from '../../platform/values/money';
import type { DemoWriter } from './demo-writer';

const USD = parseCurrency('USD');
const WIRE_FEE = 1_500n;

/** What the bank gives for 1,000 cents or yen, in dollar cents. */
const BANKS_RATES: Partial<Record<string, bigint>> = { EUR: 1_085n, JPY: 659n };

export function inDollarCents(amount: bigint, currency: Currency): bigint {
  return (amount * (BANKS_RATES[currency] ?? 1_000n)) / 1_000n;
}

function dollars(amount: bigint): MoneyInput {
  return toMoneyInput({ amount, currency: USD });
}

/** The money reaches the dollar account, less the bank's fee. */
export async function payByWire(writer: DemoWriter, invoice: Invoice, externalId: string): Promise<void> {
  const { id, customerId, total, currency } = invoice;
  await writer.do(recordPayment, {
    customerId,
    externalId,
    invoiceIds: [id],
    amount: toMoneyInput({ amount: total, currency }),
    fee: dollars(WIRE_FEE),
    received: dollars(inDollarCents(total, currency) - WIRE_FEE),
  });
}

export async function sellForDollars(writer: DemoWriter, amount: bigint, currency: Currency): Promise<void> {
  await writer.do(postTransaction, {
    description: `${currency} sold for dollars`,
    exchange: true,
    entries: [
      { accountCode: CASH, direction: 'DEBIT', amount: dollars(inDollarCents(amount, currency)) },
      { accountCode: CASH, direction: 'CREDIT', amount: toMoneyInput({ amount, currency }) },
    ],
  });
}
