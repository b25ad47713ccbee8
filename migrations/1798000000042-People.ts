import type { MigrationInterface, QueryRunner } from 'typeorm';

const TENANT_TABLES = ['users', 'sessions', 'user_links', 'enrolments', 'set_up_links'];

export class People1798000000042 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('ALTER TABLE tenants ADD COLUMN requires_codes boolean NOT NULL DEFAULT false');
    await runner.query(`
      CREATE TABLE users (
        tenant_id             identifier NOT NULL REFERENCES tenants,
        id                    identifier NOT NULL,
        email                 identifier NOT NULL,
        name                  text,
        role                  text NOT NULL CHECK (role IN ('ADMIN', 'WRITER', 'READER')),
        status                text NOT NULL CHECK (status IN ('INVITED', 'ACTIVE', 'REMOVED')),
        password_hash         text CHECK (password_hash IS NULL OR status = 'ACTIVE'),
        has_codes             boolean NOT NULL,
        invitation_expires_at timestamptz,
        last_network          text,
        last_signed_in_at     timestamptz,
        created_at            timestamptz NOT NULL,
        PRIMARY KEY (tenant_id, id),
        UNIQUE (email, tenant_id)
      )`);
    await runner.query(`
      CREATE TABLE sessions (
        tenant_id    identifier NOT NULL,
        id           identifier NOT NULL,
        user_id      identifier NOT NULL,
        secret_hash  bytea NOT NULL,
        ip_address   text NOT NULL,
        user_agent   text,
        created_at   timestamptz NOT NULL,
        last_used_at timestamptz NOT NULL,
        PRIMARY KEY (tenant_id, id),
        UNIQUE (secret_hash, tenant_id),
        FOREIGN KEY (tenant_id, user_id) REFERENCES users
      )`);
    await runner.query('CREATE INDEX sessions_by_user ON sessions (tenant_id, user_id)');
    await runner.query(`
      CREATE TABLE user_links (
        tenant_id     identifier NOT NULL,
        id            identifier NOT NULL,
        user_id       identifier NOT NULL,
        kind          text NOT NULL CHECK (kind IN ('INVITATION', 'RESET')),
        secret_hash   bytea,
        shown_to      identifier,
        expires_at    timestamptz NOT NULL,
        email_due_at  timestamptz,
        attempt_count integer NOT NULL,
        PRIMARY KEY (tenant_id, id),
        UNIQUE (secret_hash, tenant_id),
        FOREIGN KEY (tenant_id, user_id) REFERENCES users
      )`);
    await runner.query('CREATE INDEX user_links_by_user ON user_links (tenant_id, user_id)');
    await runner.query(`
      CREATE TABLE enrolments (
        tenant_id       identifier NOT NULL,
        user_id         identifier NOT NULL,
        secret          text NOT NULL,
        last_step       integer NOT NULL,
        recovery_hashes jsonb NOT NULL,
        PRIMARY KEY (tenant_id, user_id),
        FOREIGN KEY (tenant_id, user_id) REFERENCES users
      )`);
    await runner.query(`
      CREATE TABLE set_up_links (
        expires_at  timestamptz NOT NULL,
        tenant_id   identifier NOT NULL,
        secret_hash bytea NOT NULL,
        PRIMARY KEY (tenant_id, secret_hash)
      )`);
    for (const table of TENANT_TABLES) await runner.query(`CALL isolate_tenants('${table}')`);
    // Events name people for good.
    await runner.query(`CALL forbid('DELETE OR TRUNCATE', 'users')`);

    // A guess is made before any tenant is known, so only the owner may read this.
    await runner.query(`
      CREATE TABLE guess_allowances (
        holder  bytea PRIMARY KEY,
        full_at timestamptz NOT NULL
      )`);
    await runner.query('CREATE INDEX guess_allowances_by_time ON guess_allowances (full_at)');
    await runner.query('ALTER TABLE guess_allowances ENABLE ROW LEVEL SECURITY');

    // The provider vouches for an address before any tenant is chosen, so only the owner may read this.
    await runner.query(`
      CREATE TABLE provider_proofs (
        secret_hash bytea PRIMARY KEY,
        email       text NOT NULL,
        name        text,
        expires_at  timestamptz NOT NULL
      )`);
    await runner.query('ALTER TABLE provider_proofs ENABLE ROW LEVEL SECURITY');
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const table of ['provider_proofs', 'guess_allowances', ...TENANT_TABLES.toReversed()])
      await runner.query(`DROP TABLE ${table}`);
    await runner.query('ALTER TABLE tenants DROP COLUMN requires_codes');
  }
}
