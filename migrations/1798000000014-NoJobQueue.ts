import type { MigrationInterface, QueryRunner } from 'typeorm';

const OUR_TASKS = [
  'abandon-emails',
  'book-stripe-events',
  'mark-overdue',
  'prune-webhooks',
  'queue-emails',
  'remind-overdue',
  'send-emails',
];

/** Version 0.1 kept wake-ups in graphile-worker's schema. What is due is in the books' own rows, so nothing is lost. */
export class NoJobQueue1798000000014 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Another program in the same database may own the schema, or share it.
    const owned = (await runner.query(`
      SELECT FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
      WHERE nspname = 'graphile_worker' AND relname = '_private_tasks'
        AND pg_has_role(nspowner, 'USAGE') AND pg_has_role(relowner, 'USAGE')`)) as unknown[];
    if (owned.length === 0) return;
    const [tasks] = (await runner.query(
      'SELECT bool_and(identifier = ANY ($1)) AS "areOurs" FROM graphile_worker._private_tasks',
      [OUR_TASKS],
    )) as { areOurs: boolean | null }[];
    if (tasks?.areOurs !== false) await runner.query('DROP SCHEMA graphile_worker CASCADE');
  }

  /** A version that needs the schema makes it as it starts. */
  async down(): Promise<void> {}
}
