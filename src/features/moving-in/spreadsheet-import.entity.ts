import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Day } from '../../platform/values/dates';
import type { UserError } from '../../platform/values/refusal';
import type { LayoutChoices } from '../spreadsheets/layout';
import type { ImportOptions } from './importer';

export type ImportKind = 'CUSTOMERS' | 'OPEN_INVOICES' | 'OPENING_BALANCES';
export type ImportStatus = 'RUNNING' | 'COMPLETED' | 'STOPPED';

/** With these, any server reads the file alike. */
export interface ImportChoices extends ImportOptions {
  encoding?: string;
  layout?: LayoutChoices;
}

/** One file that was found fit to import, and how far its rows have come. */
@Entity('spreadsheet_imports')
export class SpreadsheetImport {
  static readonly idPrefix = 'imp';

  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') id!: string;
  @Column('text') kind!: ImportKind;
  @Column('text') status!: ImportStatus;
  @Column('text') uploadId!: string;
  @Column('jsonb') choices!: ImportChoices;
  @Column('date', { nullable: true }) effectiveOn!: Day | null;
  /** Who asked for it. The events of all its rows name them. */
  @Column('text') actor!: string;
  @Column('integer') rowCount!: number;
  @Column('integer') added!: number;
  @Column('integer') known!: number;
  @Column('integer') skipped!: number;
  @Column('integer') bad!: number;
  /** The first of the bad rows, and why it stopped. */
  @Column('jsonb') problems!: UserError[];
  @Column('jsonb') notes!: string[];
  @Column('timestamptz') createdAt!: Date;
}

export type Counts = Pick<SpreadsheetImport, 'added' | 'known' | 'skipped' | 'bad'>;

export function rowsDone({ added, known, skipped, bad }: Counts): number {
  return added + known + skipped + bad;
}
