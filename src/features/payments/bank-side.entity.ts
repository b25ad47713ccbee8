import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Currency } from '../../platform/values/currency';

/**
 * What one transaction of a payment did at the bank. There is a row only where a fee or a conversion makes that
 * differ from the customer's amount, so a plain payment stores none.
 */
@Entity('bank_sides')
export class BankSide {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') paymentId!: string;
  @PrimaryColumn('bigint') transactionSequence!: bigint;
  @Column('text') currency!: Currency;
  /** The change in the payment's account, as the bank's statement shows it. Money in is positive. */
  @Column('bigint') amount!: bigint;
  /** What the bank kept. Negative if it gave a fee back. */
  @Column('bigint') fee!: bigint;
}
