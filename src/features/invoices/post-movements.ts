import { present } from '../../platform/values/collections';
import type { Currency } from '../../platform/values/currency';
import { type Day, latest } from '../../platform/values/dates';
import { sum } from '../../platform/values/decimal';
import type { Books } from '../../platform/writer/books';
import { CUSTOMER_CREDIT, RECEIVABLE } from '../ledger/chart';
import type { LedgerTransaction } from '../ledger/ledger-transaction.entity';
import { post, type PostingLine } from '../ledger/post';
import type { Invoice } from './invoice.entity';
import { Movement, type MovementKind } from './movement.entity';
import { invoiceSnapshot } from './snapshot';
import { eventFor, statusOf } from './status';

export interface Change {
  kind: MovementKind;
  invoice?: Invoice;
  due?: bigint;
  paymentId?: string;
  credit?: bigint;
  /** Its account is no control account, so the entry for it belongs in `otherSide`. */
  recovery?: bigint;
}

export interface MovementPosting {
  /** The ledger key. Left out: the first movement's kind and id. */
  key?: string;
  description: string;
  effectiveOn: Day;
  reversesId?: string;
  /** The invoice or payment that says whose money this is, and in what currency. */
  subject: { customerId: string; currency: Currency };
  documentId?: string;
  changes: Change[];
  /** The rest of the transaction, by account: debits positive. */
  otherSide?: Record<string, bigint>;
  /** More of the rest, in any currency. */
  otherLines?: PostingLine[];
}

/**
 * The only way to post to the control accounts. Their entries are worked out from the movements,
 * and so are the invoices' amounts, which is why the three always agree.
 */
export function postMovements(
  books: Books,
  posting: MovementPosting,
): { transaction: LedgerTransaction; movements: Movement[] } {
  const { description, effectiveOn, reversesId, changes } = posting;
  const { customerId, currency } = posting.subject;
  const ids = changes.map(() => books.newId(Movement));

  const amounts: [string, bigint][] = [
    ...Object.entries(posting.otherSide ?? {}),
    [RECEIVABLE, sum(changes, (change) => change.due ?? 0n)],
    [CUSTOMER_CREDIT, -sum(changes, (change) => change.credit ?? 0n)],
  ];
  const lines = (posting.otherLines ?? [])
    .concat(amounts.map(([accountCode, amount]) => ({ accountCode, currency, amount })))
    .sort((left, right) => Number(right.amount > 0n) - Number(left.amount > 0n));
  const key = posting.key ?? `${present(changes[0]).kind}_${present(ids[0])}`;
  const transaction = post(books, { key, description, effectiveOn, reversesId, lines });

  const movements = changes.map(({ kind, invoice, due = 0n, paymentId = null, credit = 0n, recovery = 0n }, index) => {
    const movement = books.insert(Movement, {
      id: present(ids[index]),
      kind,
      customerId,
      currency,
      effectiveOn,
      transactionSequence: transaction.sequence,
      invoiceId: invoice?.id ?? null,
      dueChange: due,
      paymentId,
      creditChange: credit,
      recoveryChange: recovery,
      documentId: posting.documentId ?? null,
    });
    // A cancelled invoice is frozen. Only a correction of an earlier payment names it, and that changes nothing in all.
    if (invoice && invoice.status !== 'CANCELLED') books.update(invoice, amountsAfter(invoice, movement));
    return movement;
  });
  return { transaction, movements };
}

type Amounts = Pick<
  Invoice,
  'amountDue' | 'amountPaid' | 'amountCredited' | 'amountWrittenOff' | 'lastRaisedOn' | 'writtenOffOn'
>;

export function amountsAfter(before: Amounts, { kind, dueChange, paymentId, effectiveOn }: Movement): Amounts {
  const isWriteOff = kind === 'WRITE_OFF' || kind === 'WRITE_OFF_UNDONE';
  const amountWrittenOff = before.amountWrittenOff - (isWriteOff ? dueChange : 0n);
  const writtenOffOn = kind === 'WRITE_OFF' ? latest(effectiveOn, before.writtenOffOn) : before.writtenOffOn;
  return {
    amountDue: before.amountDue + dueChange,
    amountPaid: before.amountPaid - (paymentId ? dueChange : 0n),
    amountCredited: before.amountCredited - (kind === 'CREDIT_NOTE' ? dueChange : 0n),
    amountWrittenOff,
    lastRaisedOn: dueChange > 0n ? latest(effectiveOn, before.lastRaisedOn) : before.lastRaisedOn,
    writtenOffOn: amountWrittenOff > 0n ? writtenOffOn : null,
  };
}

/** Call once a command's movements are posted: gives each invoice its new status, and one event. */
export function announceAmounts(books: Books, invoices: Iterable<Invoice>, details?: object): void {
  for (const invoice of new Set(invoices)) {
    const before = invoice.status;
    books.update(invoice, { status: statusOf(invoice) });
    books.emit(eventFor(before, invoice.status), invoiceSnapshot(invoice, details));
  }
}
