import type { MigrationInterface, QueryRunner } from 'typeorm';

// The writer stores an outcome with every change. The rest are written without it.
const WRITTEN_BY_SERVERS = [
  'outcomes',
  'tenants',
  'quota_buckets',
  'emails',
  'email_cursors',
  'reminder_schedules',
  'webhook_endpoints',
  'webhook_deliveries',
  'stripe_events',
];

const REFUSAL = `RAISE SQLSTATE '57Q01' USING MESSAGE = 'the database is newer than this version of Quittance'`;

/** A server that is left running through an upgrade changes nothing. */
export class OlderServers1798000000013 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // Each transaction that may write calls this, with the number of migrations that its server knows.
    await runner.query(`
      CREATE PROCEDURE refuse_if_newer(known integer) LANGUAGE plpgsql AS $$
      BEGIN
        IF (SELECT count(*) FROM migrations) > known THEN ${REFUSAL}; END IF;
      END $$`);

    // Version 0.1 never looks for later migrations, but it answers an error of class 57 as retryable.
    await runner.query(`
      CREATE FUNCTION refuse_older_server() RETURNS trigger LANGUAGE plpgsql AS $$
      BEGIN
        ${REFUSAL};
      END $$`);
    // Its transactions bear a server's name, without the setting that later versions add.
    for (const table of WRITTEN_BY_SERVERS) {
      await runner.query(`
        CREATE TRIGGER refuse_older_server BEFORE INSERT OR UPDATE ON ${table}
        WHEN (
          current_setting('quittance.checks_migrations', true) IS DISTINCT FROM 'on'
          AND current_setting('application_name') ~ '^quittance (write|control|background) '
        )
        EXECUTE FUNCTION refuse_older_server()`);
    }
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of WRITTEN_BY_SERVERS) await runner.query(`DROP TRIGGER refuse_older_server ON ${table}`);
    await runner.query('DROP FUNCTION refuse_older_server');
    await runner.query('DROP PROCEDURE refuse_if_newer');
  }
}
