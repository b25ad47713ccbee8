import { issueCreditNote } from '../src/features/credit-notes/issue-credit-note';
import { createCustomer } from '../src/features/customers/create-customer';
import { cancelInvoice } from '../src/features/invoices/cancel-invoice';
import { createInvoice } from '../src/features/invoices/create-invoice';
import type { Invoice } from '../src/features/invoices/invoice.entity';
import { sendInvoice } from '../src/features/invoices/send-invoice';
import { writeOffInvoice } from '../src/features/invoices/write-offs';
import { createAccount } from '../src/features/ledger/create-account';
import { postTransaction } from '../src/features/ledger/post-transaction';
import { recordPayment } from '../src/features/payments/record-payment';
import { refundPayment } from '../src/features/payments/refund-payment';
import { reversePayment } from '../src/features/payments/reverse-payment';
import { pluck, present } from '../src/platform/values/collections';
import { parseCurrency } from '../src/platform/values/currency';
import { addDays, type Day } from '../src/platform/values/dates';
import { parseDecimal, sum } from '../src/platform/values/decimal';
import { toMoneyInput } from '../src/platform/values/money';
import { Random } from '../test/faults/random';
import { type BenchBooks, DAYS, type Firm, inBatches, TODAY, USD } from './books';
import { chunks, range } from './load';

const MONTHS = 36;
const EXPENSE_ACCOUNTS = 30;
const INVOICES_PER_CUSTOMER = 10;

/** Each choice with its share, in hundredths. */
type Shares<Choice> = [Choice, number][];

const HUGE_CUSTOMERS: Shares<number | undefined> = [
  [0, 25],
  [1, 10],
  [2, 5],
  [undefined, 60],
];
/** This one pays a month's invoices with one transfer. */
const MONTHLY_PAYER = 1;
const CURRENCIES: Shares<string> = [
  ['USD', 80],
  ['EUR', 13],
  ['GBP', 5],
  ['JPY', 2],
];
const FATES = [
  ['paid', 70],
  ['paid in two parts', 5],
  ['paid in part', 3],
  ['overpaid', 3],
  ['refunded', 3],
  ['credited', 3],
  ['bounced', 1],
  ['unpaid', 6],
  ['written off', 1],
  ['cancelled', 2],
  ['draft', 3],
] satisfies Shares<string>;

/**
 * Three years of a firm whose books are uneven in the ways that real ones are. Each invoice has its own seed, so every
 * run makes the same books. The firm's first customer is its largest. `alsoOn` is called once for each invoice.
 */
export async function skewedFirm(
  books: BenchBooks,
  invoiceCount: number,
  alsoOn?: (day: Day, firm: Firm) => Promise<unknown>,
): Promise<Firm> {
  const firm = await books.newFirm(0);
  const customers = range(HUGE_CUSTOMERS.length + Math.ceil(invoiceCount / INVOICES_PER_CUSTOMER)).map((index) => ({
    name: `Customer ${index} Ltd`,
    email: `customer-${index}@example.com`,
    externalId: `crm-${index}`,
  }));
  firm.customerIds = (await books.write(firm, createCustomer, customers)).map(({ customer }) => customer.id);
  await books.write(
    firm,
    createAccount,
    range(EXPENSE_ACCOUNTS).map((index) => ({ code: `expense-${index}`, name: 'Expense', type: 'EXPENSE' as const })),
  );

  for (const month of chunks(range(invoiceCount), Math.ceil(invoiceCount / MONTHS))) {
    const sales = month.map((index) => new Sale(books, firm, index, dayAt(index, invoiceCount)));
    await inBatches(sales, async ({ enteredOn }) => alsoOn?.(enteredOn, firm));
    const owed = (await inBatches(sales, (sale) => sale.run())).filter((invoice) => invoice !== undefined);
    for (const invoices of chunks(owed, 1_000)) await sales.at(-1)?.payTogether(invoices);
  }
  await books.catchUp(firm);
  return firm;
}

/** Spreads positions 0 to count − 1 evenly over the last three years. */
function dayAt(position: number, count: number): Day {
  return addDays(TODAY, Math.floor((position / count) * DAYS) - DAYS);
}

/** All that happens to one invoice. */
class Sale {
  private readonly random: Random;
  private readonly issuedOn: Day;
  private paymentCount = 0;

  constructor(
    private readonly books: BenchBooks,
    private readonly firm: Firm,
    private readonly index: number,
    readonly enteredOn: Day,
  ) {
    this.random = new Random(`sale ${index}`);
    this.issuedOn = addDays(enteredOn, this.random.oneIn(20) ? -this.random.between(1, 400) : 0);
  }

  /** Gives the invoice if it is left for the month's transfer. */
  async run(): Promise<Invoice | undefined> {
    const { books, firm, random, issuedOn } = this;
    if (random.oneIn(5)) await this.postExpense();
    const customer = this.choose(HUGE_CUSTOMERS) ?? this.mostlyLow(firm.customerIds.length);
    const invoiceId = await this.draft(customer);
    const fate = this.choose(FATES);
    if (fate === 'draft') return;
    const { invoice } = await books.do(firm, sendInvoice, { invoiceId, issuedOn });
    if (customer === MONTHLY_PAYER) return invoice;

    const day = addDays(issuedOn, random.between(0, 45));
    if (fate === 'unpaid' || day > TODAY) return;
    if (fate === 'cancelled') return void (await books.do(firm, cancelInvoice, { invoiceId }));
    if (fate === 'written off') return void (await books.do(firm, writeOffInvoice, { invoiceId, effectiveOn: day }));

    const { total, currency } = invoice;
    const third = total / 3n;
    const isPart = fate === 'paid in part' || fate === 'paid in two parts';
    const paymentId = await this.pay([invoice], isPart ? third : fate === 'overpaid' ? total + third : total, day);
    if (fate === 'paid in two parts') await this.pay([invoice], total - third, day);
    if (fate === 'credited') await books.do(firm, issueCreditNote, { invoiceId, issuedOn: day });
    if (fate === 'bounced') await books.do(firm, reversePayment, { paymentId, effectiveOn: day, reason: 'Bounced' });
    if (fate === 'refunded') {
      const amount = toMoneyInput({ amount: third, currency });
      await books.do(firm, refundPayment, { paymentId, amount, refundedOn: day, externalId: `refund-${this.index}` });
    }
    return;
  }

  async payTogether(invoices: Invoice[]): Promise<void> {
    await this.pay(
      invoices,
      sum(invoices, ({ total }) => total),
      this.enteredOn,
    );
  }

  private async draft(customer: number): Promise<string> {
    const { random, index } = this;
    const lines = range(random.oneIn(50) ? 40 : random.between(1, 4)).map((line) => ({
      description: `Item ${line + 1} of order ${index}`,
      quantity: parseDecimal(`${random.between(1, 5)}`),
      unitPrice: parseDecimal(`${10 + this.mostlyLow(5_000)}`),
      taxPercent: parseDecimal(random.pick(['20', '20', '5', '0'])),
    }));
    const { invoice } = await this.books.do(this.firm, createInvoice, {
      customerId: present(this.firm.customerIds[customer]),
      currency: customer === MONTHLY_PAYER ? USD : parseCurrency(this.choose(CURRENCIES)),
      dueOn: addDays(this.issuedOn, 30),
      externalId: `order-${index}`,
      metadata: random.oneIn(3)
        ? { order: index, notes: 'Leave at the door. '.repeat(random.oneIn(30) ? 400 : 2) }
        : undefined,
      lines,
    });
    return invoice.id;
  }

  private async pay(invoices: Invoice[], amount: bigint, receivedOn: Day): Promise<string> {
    const { customerId, currency } = present(invoices[0]);
    const { payment } = await this.books.do(this.firm, recordPayment, {
      customerId,
      amount: toMoneyInput({ amount, currency }),
      invoiceIds: pluck(invoices, 'id'),
      receivedOn,
      externalId: `bank-${this.index}${'+'.repeat(this.paymentCount++)}`,
    });
    return payment.id;
  }

  private async postExpense(): Promise<void> {
    const number = this.index;
    const amount = { amount: parseDecimal(`${this.random.between(5, 900)}`), currency: USD };
    await this.books.do(this.firm, postTransaction, {
      description: 'A bill',
      externalId: `bill-${number}`,
      metadata: { kind: 'bill', number },
      effectiveOn: this.issuedOn,
      entries: [
        { accountCode: `expense-${this.mostlyLow(EXPENSE_ACCOUNTS)}`, direction: 'DEBIT', amount },
        { accountCode: 'cash', direction: 'CREDIT', amount },
      ],
    });
  }

  private choose<Choice>(shares: Shares<Choice>): Choice {
    let left = this.random.between(1, 100);
    return present(shares.find(([, share]) => (left -= share) <= 0))[0];
  }

  /** A whole number below `limit`, and more often a low one. */
  private mostlyLow(limit: number): number {
    return Math.floor(limit * (this.random.between(0, 999_999) / 1_000_000) ** 2);
  }
}
