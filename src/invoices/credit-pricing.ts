import { indexBy } from '../values/collections';
import { abs, type Decimal, sum } from '../values/decimal';
import { describeMoney, toMinorUnits } from '../values/money';
import { found, Refusal } from '../values/refusal';
import type { CreditedLine, CreditNote } from './credit-note.entity';
import type { InvoiceLine } from './invoice-line.entity';
import type { Invoice } from './invoice.entity';
import { type Totals, totalsOf } from './pricing';

export interface CreditRequest {
  invoiceLineId: string;
  net: Decimal;
}

/**
 * Prices a credit note as everything credited with it, less everything credited before it.
 * Rounding therefore never accumulates, and notes for a whole invoice add up to it exactly.
 */
export function priceCredit(
  invoice: Invoice,
  lines: InvoiceLine[],
  earlierNotes: CreditNote[],
  requests: CreditRequest[] | undefined,
): Totals & { lines: CreditedLine[] } {
  const before = creditedByLine(earlierNotes.flatMap((note) => note.lines));
  const remainingOf = (line: InvoiceLine): bigint => line.net - (before.get(line.id) ?? 0n);
  const credited = requests
    ? checkRequests(requests, lines, remainingOf)
    : lines.map((line) => ({ invoiceLineId: line.id, net: String(remainingOf(line)) }));
  const now = creditedByLine(credited);

  const totalsWith = (...credits: Map<string, bigint>[]): Totals =>
    totalsOf(
      lines.map(({ id, taxPercent }) => ({ taxPercent, net: sum(credits, (credit) => credit.get(id) ?? 0n) })),
      invoice.platformFeePercent,
    );
  const after = totalsWith(before, now);
  const note = difference(after, totalsWith(before));

  const left = describeMoney(invoice.total - invoice.amountCredited, invoice.currency);
  if (after.total > invoice.total || (!requests && note.total === 0n)) {
    throw new Refusal('AMOUNT_TOO_LARGE', ['lines'], `${left} of this invoice is left to credit.`);
  }
  if (note.total <= 0n) throw new Refusal('INVALID_INPUT', ['lines'], 'A credit note must come to more than zero.');
  return { ...note, lines: credited.filter(({ net }) => net !== '0') };
}

export function creditedByLine(credited: CreditedLine[]): Map<string, bigint> {
  const nets = new Map<string, bigint>();
  for (const { invoiceLineId, net } of credited) nets.set(invoiceLineId, (nets.get(invoiceLineId) ?? 0n) + BigInt(net));
  return nets;
}

function checkRequests(
  requests: CreditRequest[],
  lines: InvoiceLine[],
  remainingOf: (line: InvoiceLine) => bigint,
): CreditedLine[] {
  const linesById = indexBy(lines, (line) => line.id);
  return requests.map(({ invoiceLineId, net: amount }, index) => {
    const line = found(linesById.get(invoiceLineId), 'line on this invoice', ['lines', index, 'invoiceLineId']);
    const path = ['lines', index, 'net'];
    const net = toMinorUnits({ amount, currency: line.currency }, path);
    if (net * line.net < 0n) {
      throw new Refusal('INVALID_INPUT', path, "A line's credit must have the same sign as its net.");
    }
    if (abs(net) > abs(remainingOf(line))) {
      throw new Refusal(
        'AMOUNT_TOO_LARGE',
        path,
        `${describeMoney(remainingOf(line), line.currency)} of this line is left to credit.`,
      );
    }
    return { invoiceLineId, net: String(net) };
  });
}

/** Both totals come from the same lines, so their rates match up by position. */
function difference(after: Totals, before: Totals): Totals {
  const taxes = after.taxes.map(({ percent, base, amount }, index) => ({
    percent,
    base: String(BigInt(base) - BigInt(before.taxes[index]?.base ?? 0)),
    amount: String(BigInt(amount) - BigInt(before.taxes[index]?.amount ?? 0)),
  }));
  return {
    subtotal: after.subtotal - before.subtotal,
    platformFee: after.platformFee - before.platformFee,
    tax: after.tax - before.tax,
    total: after.total - before.total,
    taxes: taxes.filter(({ base, amount }) => base !== '0' || amount !== '0'),
  };
}
