import type { Reader } from '../../platform/graphql/reader';
import { present } from '../../platform/values/collections';
import type { Day } from '../../platform/values/dates';
import { formatAmount } from '../../platform/values/money';
import { epcPayload, type Transfer, transferFacts } from '../documents/bank-transfer';
import { findStyle } from '../documents/find-style';
import { type Locale, localeOf } from '../documents/locale';
import { paletteOf } from '../documents/palette';
import { encodeQr } from '../documents/qr-code';
import { bankAccountOf } from '../documents/to-printable';
import { FORMATS } from '../e-invoices/formats';
import type { Invoice } from '../invoices/invoice.entity';
import { findEInvoices } from './e-invoices';
import { readReceived } from './receipts';
import type { Fact, HowToPay, InvoiceState, PageView } from './view';
import type { Visit } from './visit';
import { findOnlinePayment } from './ways-to-pay';

export async function readView(reader: Reader, visit: Visit): Promise<PageView> {
  const { invoice, tenant, language } = visit;
  const transaction = await reader.transaction();
  const [style, received, eInvoices, online, today] = await Promise.all([
    findStyle(transaction),
    readReceived(reader, invoice),
    findEInvoices(transaction, visit),
    findOnlinePayment(transaction, invoice),
    reader.today(),
  ]);
  const locale = localeOf(language);
  const { words } = locale;
  const state = online.isConfirming ? 'confirming' : stateOf(invoice, today);

  return {
    invoiceId: invoice.id,
    language,
    title: `${words.invoice} ${present(invoice.number)}`,
    seller: { name: tenant.name, email: tenant.email, logoPath: style?.logoId ? 'logo' : null },
    colors: paletteOf(style?.accentColor ?? null),
    state,
    amountDue: [words.amountDue, money(invoice.amountDue, invoice, locale)],
    canPayOnline: online.offered !== undefined,
    facts: factsOf(invoice, locale),
    howToPay: state === 'due' || state === 'overdue' ? howToPay(visit, locale) : null,
    payments: received.map(({ paymentId, receivedOn, amount }) => ({
      receivedOn: locale.date(receivedOn),
      amount: locale.money(amount, invoice.currency),
      receiptPath: `receipts/${paymentId}`,
    })),
    eInvoices: eInvoices.map(({ format }) => ({
      format: FORMATS[format].name,
      path: `e-invoices/${FORMATS[format].fileName}`,
    })),
  };
}

function stateOf({ status, amountDue, dueOn }: Invoice, today: Day): InvoiceState {
  if (status === 'CANCELLED') return 'cancelled';
  if (amountDue > 0n) return dueOn < today ? 'overdue' : 'due';
  return status === 'CREDITED' ? 'credited' : 'paid';
}

function factsOf(invoice: Invoice, locale: Locale): Fact[] {
  const { words } = locale;
  const settled = (label: string, amount: bigint): Fact[] =>
    amount === 0n ? [] : [[label, money(amount, invoice, locale)]];
  return [
    [words.billTo, present(invoice.buyer).name],
    [words.issueDate, locale.date(present(invoice.issuedOn))],
    [words.dueDate, locale.date(invoice.dueOn)],
    [words.total, money(invoice.total, invoice, locale)],
    ...settled(words.paid, invoice.amountPaid),
    ...settled(words.credited, invoice.amountCredited),
  ];
}

/** With today's account, since a request for payment must not name a closed one. */
function howToPay({ invoice, tenant, language }: Visit, { words }: Locale): HowToPay | null {
  const { number, currency, amountDue } = invoice;
  const instructions = tenant.paymentInstructions;
  const bankDetails = bankAccountOf(tenant);
  if (!bankDetails && !instructions) return null;

  const balance = { due: formatAmount(amountDue, currency) };
  const transfer: Transfer = { number, currency, language, bankDetails, balance };
  const payload = epcPayload(transfer);
  const code = payload === null ? null : { caption: words.scanToPay, ...asSvgPath(payload) };
  return { heading: words.howToPay, transfer: transferFacts(transfer), instructions, code };
}

function asSvgPath(payload: string): { size: number; path: string } {
  const { size, runs } = encodeQr(payload);
  return { size, path: runs.map(({ x, y, length }) => `M${x} ${y}h${length}v1h-${length}z`).join('') };
}

function money(amount: bigint, { currency }: Invoice, locale: Locale): string {
  return locale.money(formatAmount(amount, currency), currency);
}
