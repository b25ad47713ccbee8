import type { MigrationInterface, QueryRunner } from 'typeorm';

const STAMPED = ['events', 'ledger_transactions'];

/** Events and transactions from before ids and cursors carried a stamp are marked as such. */
export class Restores1798000000050 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // True for the rows that are here already, with no rewrite. Later rows hold a null, which takes no space.
    for (const table of STAMPED) {
      await runner.query(`ALTER TABLE ${table} ADD COLUMN is_unstamped boolean DEFAULT true`);
      await runner.query(`ALTER TABLE ${table} ALTER is_unstamped DROP DEFAULT`);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of STAMPED) await runner.query(`ALTER TABLE ${table} DROP COLUMN is_unstamped`);
  }
}
