import { Column, Entity, PrimaryColumn } from 'typeorm';

/** Which record a file's row became. With it the row is recognised even after the record has been edited. */
@Entity('imported_rows')
export class ImportedRow {
  @PrimaryColumn('text') tenantId!: string;
  @PrimaryColumn('text') key!: string;
  @PrimaryColumn('text') recordId!: string;
  /** Of all that the row said, where the key is only a part of that. */
  @Column('text', { nullable: true }) digest!: string | null;
}
