import type { EntityClass } from '../../platform/database/entity';
import type { RowsBy, Transaction } from '../../platform/database/transaction';
import { indexBy, present } from '../../platform/values/collections';
import { byId } from '../../platform/values/ids';
import { found } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import type { EventType } from '../../platform/writer/event.entity';
import { packedSnapshot } from '../../platform/writer/snapshots';
import { Invoice } from '../invoices/invoice.entity';
import { Movement } from '../invoices/movement.entity';
import { type MovementPosting, postMovements } from '../invoices/post-movements';
import { loadStandardAccount, type StandardAccountOf } from '../ledger/standard-accounts';
import { REFUNDS_TO_RECOVER } from './accounts';
import { type AllocationKey, findMovementsOf } from './allocations';
import { BankSides, type Transfer } from './bank-sides';
import { type Ids, MovementLists } from './movement-lists';
import { PaymentStanding } from './payment-standing.entity';
import { Payment } from './payment.entity';
import { Refund } from './refund.entity';
import { PAYMENT_SNAPSHOT } from './snapshots';
import { paysOnArrival, type Standing, standingAfter, WHOLLY_APPLIED } from './standing';

export type PaymentDetails = Omit<Payment, 'tenantId' | 'id' | 'transactionSequence'>;

/**
 * What a batch has read of payments, refunds and their invoices. Every change to a payment is staged through it, so
 * each command sees what those before it did. The `load…` methods are for an operation's `load`.
 */
export class LoadedPayments {
  readonly payments: RowsBy<Payment> = new Map();
  /** The latest holder of each. */
  readonly paymentsByExternalId: RowsBy<Payment> = new Map();
  /** By the payment that they replace. */
  readonly replacements: RowsBy<Payment> = new Map();
  readonly refunds: RowsBy<Refund> = new Map();
  readonly refundsByExternalId: RowsBy<Refund> = new Map();
  readonly invoices: RowsBy<Invoice> = new Map();
  readonly paymentHistories: MovementLists;
  readonly invoiceHistories: MovementLists;
  readonly refundHistories: MovementLists;
  readonly bankSides: BankSides;
  /** For payments whose history is not loaded: all that passed between them and certain invoices. */
  private readonly partialHistories: MovementLists;
  private readonly standings: RowsBy<PaymentStanding> = new Map();
  private recoveryAccount?: StandardAccountOf;

  constructor(readonly transaction: Transaction) {
    this.paymentHistories = new MovementLists(transaction, 'paymentId');
    this.invoiceHistories = new MovementLists(transaction, 'invoiceId');
    this.refundHistories = new MovementLists(transaction, 'documentId');
    this.partialHistories = new MovementLists(transaction, 'paymentId');
    this.bankSides = new BankSides(transaction);
  }

  /** With their standings. Returns those that exist. */
  async loadPayments(ids: Ids): Promise<Payment[]> {
    const wanted = ids.filter((id) => !this.payments.has(id));
    await Promise.all([
      this.read(this.payments, Payment, 'id', wanted),
      this.read(this.standings, PaymentStanding, 'paymentId', wanted),
    ]);
    return [...new Set(ids)].flatMap((id) => this.payments.get(id) ?? []);
  }

  async loadWithHistories(ids: Ids): Promise<Payment[]> {
    const [payments] = await Promise.all([this.loadPayments(ids), this.paymentHistories.load(ids)]);
    return payments;
  }

  /** Call it once, with all of a batch's payments. It reads what passed between each and its invoices in `keys`. */
  async loadPartialHistories(paymentIds: string[], keys: AllocationKey[]): Promise<void> {
    const wanted = keys.filter(({ paymentId }) => !this.paymentHistories.has(paymentId));
    this.partialHistories.set(paymentIds, await findMovementsOf(this.transaction, wanted));
  }

  loadInvoices(ids: Ids): Promise<void> {
    return this.read(this.invoices, Invoice, 'id', ids);
  }

  loadRefunds(ids: Ids): Promise<void> {
    return this.read(this.refunds, Refund, 'id', ids);
  }

  loadReplacementsOf(paymentIds: Ids): Promise<void> {
    return this.read(this.replacements, Payment, 'replacesPaymentId', paymentIds);
  }

  loadPaymentsByExternalId(externalIds: Ids): Promise<void> {
    return this.read(this.paymentsByExternalId, Payment, 'externalId', externalIds);
  }

  loadRefundsByExternalId(externalIds: Ids): Promise<void> {
    return this.read(this.refundsByExternalId, Refund, 'externalId', externalIds);
  }

  /** For payments that are reversed or about to be. It is needed only if one has more than its arrival behind it. */
  async loadRecoveryAccountFor(payments: Payment[]): Promise<void> {
    if (!payments.some(({ id }) => this.standings.has(id))) return;
    this.recoveryAccount = await loadStandardAccount(this.transaction, REFUNDS_TO_RECOVER);
  }

  /** The payment that an input's `paymentId` names. */
  payment(id: string): Payment {
    return found(this.payments.get(id), 'payment', ['paymentId']);
  }

  /** The invoice that an input's `invoiceId` names. */
  invoice(id: string): Invoice {
    return found(this.invoices.get(id), 'invoice', ['invoiceId']);
  }

  /** The invoices that these movements or amounts name, oldest first. */
  invoicesIn(parts: readonly { invoiceId: string | null }[]): RowsBy<Invoice> {
    const invoices = parts.flatMap(({ invoiceId }) => (invoiceId ? present(this.invoices.get(invoiceId)) : []));
    return indexBy(invoices.sort(byId), ({ id }) => id);
  }

  standingOf({ id }: Pick<Payment, 'id'>): Readonly<Standing> {
    return this.standings.get(id) ?? WHOLLY_APPLIED;
  }

  /** Its whole history, or else what `loadPartialHistories` has read. */
  knownMovementsOf({ id }: Payment): readonly Movement[] {
    return (this.paymentHistories.has(id) ? this.paymentHistories : this.partialHistories).of(id);
  }

  /** It stages the account on first use, so call it after the last refusal. */
  recoveryCode(books: Books): string {
    return present(this.recoveryAccount)(books).code;
  }

  /** Stages a payment, after the movements that `arrive` posts for its id. */
  addPayment(books: Books, details: PaymentDetails, arrive: (id: string) => void): Payment {
    const id = books.newId(Payment);
    this.paymentHistories.set([id], []);
    arrive(id);
    const { transactionSequence } = present(this.paymentHistories.of(id)[0]);
    const payment = books.insert(Payment, { id, transactionSequence, ...details });
    this.payments.set(id, payment);
    if (payment.externalId !== null) this.paymentsByExternalId.set(payment.externalId, payment);
    if (payment.replacesPaymentId !== null) this.replacements.set(payment.replacesPaymentId, payment);
    return payment;
  }

  addRefund(books: Books, details: Omit<Refund, 'tenantId' | 'id'>): Refund {
    const refund = books.insert(Refund, { id: books.newId(Refund), ...details });
    this.refundsByExternalId.set(refund.externalId, refund);
    return refund;
  }

  /** `postMovements`, for whatever names a payment. The entries in payments' accounts come from `transfers`. */
  post(books: Books, posting: MovementPosting, transfers: Transfer[] = []): void {
    const otherLines = this.bankSides.linesOf(books, transfers).concat(posting.otherLines ?? []);
    const { transaction, movements } = postMovements(books, { ...posting, otherLines });
    this.bankSides.stage(books, transfers, transaction.sequence);
    for (const movement of movements) {
      this.paymentHistories.append(movement);
      this.partialHistories.append(movement);
      this.invoiceHistories.append(movement);
      this.refundHistories.append(movement);

      const { paymentId, customerId, currency } = movement;
      if (!paymentId || paysOnArrival(movement)) continue;
      const stored = this.standings.get(paymentId);
      const standing = standingAfter(stored ?? WHOLLY_APPLIED, movement);
      if (stored) books.update(stored, standing);
      else
        this.standings.set(paymentId, books.insert(PaymentStanding, { paymentId, customerId, currency, ...standing }));
    }
  }

  /** Emits an event that shows the payment as it stands, with any details of what happened. */
  announce(books: Books, type: EventType, payment: Payment, details?: object): void {
    books.emit(type, packedSnapshot(PAYMENT_SNAPSHOT, Object.assign({}, this.standingOf(payment), payment), details));
  }

  private async read<Row extends object>(
    into: RowsBy<Row>,
    entity: EntityClass<Row>,
    property: keyof Row & string,
    ids: Ids,
  ): Promise<void> {
    const wanted = ids.filter((id) => !into.has(id)) as Row[typeof property][];
    for (const row of await this.transaction.findAll(entity, property, wanted)) into.set(row[property] as string, row);
  }
}
