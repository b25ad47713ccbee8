import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../platform/values/dates';
import type { RememberedLayout } from '../spreadsheets/layout';
import type { StatementFormat } from './statements/statement';

/** One file, read into one bank account. */
@Entity('bank_imports')
export class BankImport {
  static readonly idPrefix = 'bki';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') bankAccountId!: string;
  /** The file itself is not kept. */
  @Column('text') uploadId!: string;
  @Column('text', { nullable: true }) fileName!: string | null;
  @Column('jsonb') formats!: StatementFormat[];
  @Column('jsonb', { nullable: true }) csvLayout!: RememberedLayout | null;
  @Column('date', { nullable: true }) firstDay!: Day | null;
  @Column('date', { nullable: true }) lastDay!: Day | null;
  @Column('integer') added!: number;
  @Column('integer') known!: number;
  @Column('integer') possibleDuplicates!: number;
  /** The earlier imports whose lines it took for its own, or for the originals of its duplicates. */
  @Column('jsonb') reliesOn!: string[];
  /** The lines that it added are all those from this id to the last. */
  @Column('text', { nullable: true }) firstLineId!: string | null;
  @Column('text', { nullable: true }) lastLineId!: string | null;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz', { nullable: true }) withdrawnAt!: Date | null;
}
