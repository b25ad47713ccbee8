import { Column, Entity, PrimaryColumn } from 'typeorm';

export type MatchOrigin = 'CERTAIN' | 'RULE' | 'MANUAL';

/** A line is the same money as its `MatchedPosting`s, which add up to it. Undoing the match deletes them and this. */
@Entity('bank_matches')
export class BankMatch {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') bankLineId!: string;
  @Column('text') origin!: MatchOrigin;
  @Column('text', { nullable: true }) ruleId!: string | null;
  @Column('timestamptz') matchedAt!: Date;
}
