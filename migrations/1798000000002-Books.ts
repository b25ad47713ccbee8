import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Books1798000000002 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      -- Whoever holds the lock on a tenant's row is that tenant's only writer.
      CREATE TABLE book_heads (
        tenant_id            identifier PRIMARY KEY REFERENCES tenants,
        transaction_sequence bigint NOT NULL,
        transaction_hash     bytea NOT NULL,
        event_sequence       bigint NOT NULL,
        invoice_number       bigint NOT NULL,
        credit_note_number   bigint NOT NULL,
        id_tick              bigint NOT NULL
      ) WITH (fillfactor = 20);
      CALL isolate_tenants('book_heads');
      CALL forbid('DELETE OR TRUNCATE', 'book_heads');

      CREATE TABLE outcomes (
        tenant_id   identifier NOT NULL,
        key_space   identifier NOT NULL,
        key         identifier NOT NULL,
        operation   text NOT NULL,
        fingerprint bytea NOT NULL,
        result      json,
        refusal     json,
        recorded_at timestamptz NOT NULL,
        CONSTRAINT one_outcome_per_key PRIMARY KEY (key, key_space, tenant_id),
        CHECK ((result IS NULL) <> (refusal IS NULL))
      );
      CALL isolate_tenants('outcomes');
      CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'outcomes');

      CREATE TABLE events (
        sequence    bigint NOT NULL,
        occurred_at timestamptz NOT NULL,
        tenant_id   identifier NOT NULL,
        type        identifier NOT NULL,
        subject_id  identifier NOT NULL,
        actor       text NOT NULL,
        snapshot    json NOT NULL,
        PRIMARY KEY (tenant_id, sequence)
      );
      CREATE INDEX events_by_subject ON events (subject_id, tenant_id);
      CALL isolate_tenants('events');
      CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'events');
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE events, outcomes, book_heads');
  }
}
