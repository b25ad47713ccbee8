import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Uploads1798000000029 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      CREATE TABLE uploads (
        tenant_id  identifier NOT NULL REFERENCES tenants,
        id         identifier NOT NULL,
        media_type text NOT NULL,
        content    bytea NOT NULL,
        -- Of an image, in pixels.
        width      integer,
        height     integer,
        -- Null while a record uses it.
        expires_at timestamptz,
        PRIMARY KEY (tenant_id, id)
      )`);
    await runner.query('CREATE INDEX unused_uploads ON uploads (expires_at) WHERE expires_at IS NOT NULL');
    await runner.query(`CALL isolate_tenants('uploads')`);
    await runner.query(`
      CREATE TRIGGER content_is_frozen BEFORE UPDATE OF media_type, content, width, height
        ON uploads FOR EACH ROW EXECUTE FUNCTION refuse_change()`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE uploads');
  }
}
