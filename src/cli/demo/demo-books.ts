import { issueCreditNote } from '../../features/credit-notes/issue-credit-note';
import { createCustomer } from '../../features/customers/create-customer';
import { cancelInvoice } from '../../features/invoices/cancel-invoice';
import { createInvoice } from '../../features/invoices/create-invoice';
import type { Invoice } from '../../features/invoices/invoice.entity';
import { markOverdueInvoices } from '../../features/invoices/overdue';
import { sendInvoice } from '../../features/invoices/send-invoice';
import { writeOffInvoice } from '../../features/invoices/write-offs';
import { createAccount } from '../../features/ledger/create-account';
import { postTransaction } from '../../features/ledger/post-transaction';
import { CASH } from '../../features/payments/accounts';
import { correctPayment } from '../../features/payments/correct-payment';
import type { Payment } from '../../features/payments/payment.entity';
import { recordPayment } from '../../features/payments/record-payment';
import { refundPayment } from '../../features/payments/refund-payment';
import { reversePayment } from '../../features/payments/reverse-payment';
import { settleInvoice } from '../../features/payments/settle-invoice';
import { configureNumbering } from '../../features/tenants/configure-numbering';
import { type CreatedTenant, createTenant } from '../../features/tenants/create-tenant';
import { closePeriod } from '../../features/tenants/periods';
import { updateTenant } from '../../features/tenants/update-tenant';
import { serverTask } from '../../platform/access/principal';
import type { Database } from '../../platform/database/database';
import { keepWorkersAway } from '../../platform/jobs/left-alone';
import type { Keyring } from '../../platform/secrets/keyring';
import { getOrCreate, pluck, present } from '../../platform/values/collections';
import { type Currency, parseCurrency } from '../../platform/values/currency';
import { addDays, type Day, dayIn, daysApart } from '../../platform/values/dates';
import { parseDecimal } from '../../platform/values/decimal';
import { toMoneyInput } from '../../platform/values/money';
import { numberAccounts } from './account-numbers';
import { DEMO_CUSTOMERS, DEMO_DEFAULTS, DEMO_FIRM, DEMO_SERVICES } from './catalogue';
import { importStatement } from './demo-bank';
import { moveIn } from './demo-moving-in';
import { hireStaff, invite } from './demo-people';
import { enterRates } from './demo-rates';
import { payByWire, sellForDollars } from './demo-conversions';
import { DemoSchedules } from './demo-schedules';
import { DemoStripe } from './demo-stripe';
import { takeDeposit } from './demo-page';
import { styleDocuments } from './demo-style';
import { openWallets } from './demo-wallets';
import { DemoWriter, type Later } from './demo-writer';
import { partWithCustomer } from './former-customer';

const DAYS = 183;
const USD = parseCurrency('USD');

interface Client {
  id: string;
  currency: Currency;
  daysToPay: number;
}

/** Makes a tenant and lives through its last six months, a day at a time. */
export async function createDemoBooks(database: Database, keyring: Keyring): Promise<CreatedTenant> {
  const tenant = await createTenant(database, { name: DEMO_FIRM.name, currency: USD, timeZone: 'UTC' }, keyring);
  await keepWorkersAway(database, tenant.tenantId, () => liveThroughDays(database, keyring, tenant.tenantId));
  return tenant;
}

async function liveThroughDays(database: Database, keyring: Keyring, tenantId: string): Promise<void> {
  const lastDay = dayIn('UTC', new Date());
  const writer = new DemoWriter(database, keyring, serverTask(tenantId, 'demo'), addDays(lastDay, -DAYS));
  const diary = new Map<Day, (() => Promise<unknown>)[]>();
  const later: Later = (days, step) => getOrCreate(diary, addDays(writer.today, days), () => []).push(step);
  const stripe = new DemoStripe(database, tenantId, writer);

  await hireStaff(writer, tenantId);
  const clients = await openBusiness(writer);
  await stripe.connect();
  await enterRates(writer, lastDay);
  await styleDocuments(database, tenantId, writer);
  await partWithCustomer(writer, await moveIn(database, tenantId, writer));
  const schedules = new DemoSchedules(database, tenantId, writer, later);
  await schedules.create(pluck(clients, 'id'));
  await openWallets(writer, later, DAYS);
  while (writer.today < lastDay) {
    writer.today = addDays(writer.today, 1);
    await writer.do(markOverdueInvoices, {});
    for (const step of diary.get(writer.today) ?? []) await step();
    await schedules.issue();
    if (writer.roll(4) > 0) await bill(writer, writer.pick(clients), later, stripe);
    if (daysApart(writer.today, lastDay) % 7 === 1) await stripe.endWeek();
    if (writer.today.endsWith('-01')) await startMonth(writer, later);
  }
  await takeDeposit(writer, await draft(writer, present(clients.find(({ currency }) => currency === 'EUR'))));
  for (const client of clients.slice(0, 3)) await draft(writer, client);
  await importStatement(database, tenantId, writer);
  await stripe.contribute();
  await numberAccounts(writer);
  await invite(writer, tenantId, 'Auditor', 'READER');
}

async function openBusiness(writer: DemoWriter): Promise<Client[]> {
  await writer.do(updateTenant, { ...DEMO_FIRM, defaultTaxPercent: parseDecimal('8.25') });
  await writer.do(configureNumbering, { series: 'INVOICE', pattern: 'INV-{YYYY}-{0000}', restartsYearly: true });
  await writer.do(createAccount, { code: 'rent', name: 'Rent', type: 'EXPENSE' });
  await writer.do(createAccount, { code: 'subscriptions', name: 'Subscriptions', type: 'REVENUE' });
  return Promise.all(
    DEMO_CUSTOMERS.map(async ({ name, currency, daysToPay }, index) => {
      const details = {
        name,
        email: `accounts@customer-${index + 1}.example`,
        additionalEmails: daysToPay > 40 ? [`purchasing@customer-${index + 1}.example`] : [],
        address: `${index + 2} Storybook Lane\nFarfaraway`,
        ...DEMO_DEFAULTS[name],
      };
      const { customer } = await writer.do(createCustomer, details);
      return { id: customer.id, currency: parseCurrency(currency), daysToPay };
    }),
  );
}

async function startMonth(writer: DemoWriter, later: Later): Promise<void> {
  const amount = toMoneyInput({ amount: 420_000n, currency: USD });
  await writer.do(postTransaction, {
    description: `Rent for ${writer.today.slice(0, 7)}`,
    entries: [
      { accountCode: 'rent', direction: 'DEBIT', amount },
      { accountCode: CASH, direction: 'CREDIT', amount },
    ],
  });
  const through = addDays(writer.today, -1);
  later(35, () => writer.do(closePeriod, { through, reason: 'Reconciled with the bank statement' }));
}

async function draft(writer: DemoWriter, { id: customerId, currency, daysToPay }: Client): Promise<Invoice> {
  const { today } = writer;
  const first = writer.roll(DEMO_SERVICES.length);
  const lines = DEMO_SERVICES.slice(first, first + 1 + writer.roll(3)).map(({ price, mostUnits, ...service }) => {
    const quantity = 1 + writer.roll(mostUnits);
    return {
      ...service,
      quantity: parseDecimal(String(quantity)),
      unitPrice: parseDecimal(String(currency === 'JPY' ? price * 150n : price)),
      discountAmount: quantity > 30 ? parseDecimal('250') : undefined,
    };
  });
  // Small customers pay soon and are quoted prices with tax. Large ones pay late, and only against an order.
  const terms = {
    pricesIncludeTax: daysToPay < 10,
    purchaseOrder: daysToPay > 40 ? `PO-${today.replaceAll('-', '')}` : undefined,
    servicePeriod: { from: addDays(today, -14), through: addDays(today, -1) },
  };
  return (await writer.do(createInvoice, { customerId, currency, ...terms, lines })).invoice;
}

/** Sends an invoice, and decides its fate. */
async function bill(writer: DemoWriter, client: Client, later: Later, stripe: DemoStripe): Promise<void> {
  const { invoice } = await writer.do(sendInvoice, { invoiceId: (await draft(writer, client)).id, skipEmail: true });
  const { id: invoiceId, total, currency } = invoice;
  const inFull = toMoneyInput({ amount: total, currency });
  const reference = (): string => `BANK-${writer.today.replaceAll('-', '')}-${writer.roll(1_000_000)}`;
  const settle = async (): Promise<Payment> =>
    (await writer.do(settleInvoice, { invoiceId, externalId: reference() })).payment;
  const pay = (amount: bigint): Promise<{ payment: Payment }> =>
    writer.do(recordPayment, {
      customerId: client.id,
      amount: toMoneyInput({ amount, currency }),
      externalId: reference(),
      invoiceIds: [invoiceId],
    });
  const days = client.daysToPay + writer.roll(10);
  const fate = writer.roll(24);

  if (days > DAYS) {
    later(150, () => writer.do(writeOffInvoice, { invoiceId, reason: 'No answer to reminders' }));
  } else if (fate === 0) {
    later(2, () => writer.do(cancelInvoice, { invoiceId, reason: 'Sent to the wrong customer' }));
  } else if (fate === 1) {
    later(9, () => writer.do(issueCreditNote, { invoiceId, reason: 'The project was called off' }));
  } else if (fate === 2) {
    later(days, () => pay(total + total / 10n));
  } else if (fate === 3) {
    later(days, async () => {
      const { id: paymentId } = await settle();
      later(4, () => writer.do(reversePayment, { paymentId, reason: 'The payment bounced' }));
      later(15, settle);
    });
  } else if (fate === 4) {
    later(days, async () => {
      const { id: paymentId } = await settle();
      await writer.do(issueCreditNote, { invoiceId, reason: 'Billed twice' });
      later(3, () => writer.do(refundPayment, { paymentId, amount: inFull, externalId: reference() }));
    });
  } else if (fate === 5) {
    later(days, async () => {
      const { id: paymentId } = (await pay(total - total / 10n)).payment;
      later(2, () => writer.do(correctPayment, { paymentId, amount: inFull, reason: 'The amount was mistyped' }));
    });
  } else if (fate < 8) {
    later(days, () => pay(total / 2n));
    later(days + 21, settle);
  } else if (fate === 8 || currency === 'JPY') {
    later(days, () => payByWire(writer, invoice, `WIRE-${invoice.number ?? invoiceId}`));
  } else if (currency !== USD && fate < 14) {
    later(days, settle);
    later(days + 5, () => sellForDollars(writer, total, currency));
  } else if (fate >= 18) {
    later(days, () => stripe.payByCard(invoice));
  } else {
    later(days, settle);
  }
}
