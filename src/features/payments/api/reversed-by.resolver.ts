import { Resolver, Root } from 'type-graphql';
import type { Reader } from '../../../platform/graphql/reader';
import { NullableRelation, Reads } from '../../../platform/graphql/resolvers';
import { CANCELLATION_KEY, ISSUE_KEY, SETTLEMENT_KEY } from '../../invoices/ledger-keys';
import { Movement } from '../../invoices/movement.entity';
import { LedgerTransactionType } from '../../ledger/api/transaction.types';
import { MANUAL_KEY, REVERSAL_KEY } from '../../ledger/ledger-keys';
import { LedgerTransaction } from '../../ledger/ledger-transaction.entity';
import { RECEIPT_KEY, REFUND_FAILURE_KEY, REFUND_KEY } from '../ledger-keys';
import { findReversals } from '../reversals';

/** A ledger key is a kind and a record's id. What undoes the transaction has the same id, under this kind. */
const UNDONE_BY: Partial<Record<string, string>> = {
  [MANUAL_KEY]: REVERSAL_KEY,
  [ISSUE_KEY]: CANCELLATION_KEY,
  [REFUND_KEY]: REFUND_FAILURE_KEY,
};

@Resolver(() => LedgerTransactionType)
export class ReversedByResolver {
  @NullableRelation(
    () => LedgerTransactionType,
    "The transaction that undid it: a journal entry's or a payment's reversal, an invoice's cancellation, or a refund's failure.",
  )
  async reversedBy(
    @Root() { idempotencyKey, sequence }: LedgerTransaction,
    @Reads() reader: Reader,
  ): Promise<LedgerTransaction | undefined> {
    const [, kind = '', id = ''] = /^([A-Z_]+_)([a-z]+_[a-z0-9]+)/.exec(idempotencyKey) ?? [];
    if (kind === RECEIPT_KEY) return reversalOfPayment(reader, id);
    if (kind === SETTLEMENT_KEY) {
      const paymentId = await settlingPayment(reader, id, sequence);
      return paymentId ? reversalOfPayment(reader, paymentId) : undefined;
    }
    const undoing = UNDONE_BY[kind];
    return undoing ? reader.findBy(LedgerTransaction, 'idempotencyKey', undoing + id) : undefined;
  }
}

/** Money that came before the invoice was due reaches it in the next transaction. */
async function settlingPayment(
  reader: Reader,
  invoiceId: string,
  sequence: bigint,
): Promise<string | null | undefined> {
  const history = await reader.findAll(Movement, 'invoiceId', invoiceId);
  return history.find(({ transactionSequence }) => transactionSequence >= sequence)?.paymentId;
}

async function reversalOfPayment(reader: Reader, paymentId: string): Promise<LedgerTransaction | undefined> {
  const reversals = await reader.load(findReversals, paymentId);
  return reversals && reader.findBy(LedgerTransaction, 'sequence', reversals.first);
}
