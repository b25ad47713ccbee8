import { Resolver, Root } from 'type-graphql';
import { MoneyType } from '../../../platform/graphql/money';
import type { Reader } from '../../../platform/graphql/reader';
import { NullableRelation, Reads } from '../../../platform/graphql/resolvers';
import { present } from '../../../platform/values/collections';
import { abs } from '../../../platform/values/decimal';
import { type Money, money } from '../../../platform/values/money';
import { Movement, type MovementKind } from '../../invoices/movement.entity';
import { type AtBank, plain } from '../at-bank';
import { BankSide } from '../bank-side.entity';
import type { Payment } from '../payment.entity';
import { refundedPaymentId } from '../refund-history';
import type { Refund } from '../refund.entity';
import { PaymentType } from './payment.types';
import { RefundType } from './refund.types';

@Resolver(() => PaymentType)
export class PaymentAtBankResolver {
  @NullableRelation(
    () => MoneyType,
    'What reached the account after any fee, in the currency that arrived. Staff only.',
  )
  async received(@Root() payment: Payment, @Reads() reader: Reader): Promise<Money> {
    return changeOf(await ofArrival(reader, payment));
  }

  @NullableRelation(() => MoneyType, 'What the bank or processor kept, if anything. Staff only.')
  async fee(@Root() payment: Payment, @Reads() reader: Reader): Promise<Money | null> {
    return feeOf(await ofArrival(reader, payment));
  }
}

@Resolver(() => RefundType)
export class RefundAtBankResolver {
  @NullableRelation(() => MoneyType, 'All that left the account, with any fee. Staff only.')
  async paidOut(@Root() refund: Refund, @Reads() reader: Reader): Promise<Money> {
    return changeOf(present(await ofRefund(reader, refund, 'REFUND')));
  }

  @NullableRelation(
    () => MoneyType,
    'What the bank or processor charged, if anything. Negative if it gave a fee back. Staff only.',
  )
  async fee(@Root() refund: Refund, @Reads() reader: Reader): Promise<Money | null> {
    return feeOf(present(await ofRefund(reader, refund, 'REFUND')));
  }

  @NullableRelation(() => MoneyType, 'If it failed, what came back to the account. Staff only.')
  async received(@Root() refund: Refund, @Reads() reader: Reader): Promise<Money | undefined> {
    const atBank = await ofRefund(reader, refund, 'REFUND_FAILURE');
    return atBank && changeOf(atBank);
  }
}

async function ofArrival(reader: Reader, payment: Payment): Promise<AtBank> {
  return (await findSide(reader, payment.id, payment.transactionSequence)) ?? plain(payment);
}

/** As the payment that has the refund now has it, since a correction may state it anew. */
async function ofRefund(reader: Reader, refund: Refund, kind: MovementKind): Promise<AtBank | undefined> {
  const movements = await reader.findAll(Movement, 'documentId', refund.id);
  const paymentId = refundedPaymentId(movements);
  const movement = movements.find((each) => each.kind === kind && each.paymentId === paymentId);
  return movement && ((await findSide(reader, paymentId, movement.transactionSequence)) ?? plain(refund));
}

async function findSide(reader: Reader, paymentId: string, sequence: bigint): Promise<BankSide | undefined> {
  const sides = await reader.findAll(BankSide, 'paymentId', paymentId);
  return sides.find(({ transactionSequence }) => transactionSequence === sequence);
}

function changeOf({ amount, currency }: AtBank): Money {
  return money(abs(amount), currency);
}

function feeOf({ fee, currency }: AtBank): Money | null {
  return fee === 0n ? null : money(fee, currency);
}
