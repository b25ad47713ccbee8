import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Printing1798000000030 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    // An invoice or credit note as it was issued, from the first time that it was printed.
    await runner.query(`
      CREATE TABLE original_pdfs (
        tenant_id   identifier NOT NULL REFERENCES tenants,
        document_id identifier NOT NULL,
        file_name   text NOT NULL,
        pdf         bytea NOT NULL,
        PRIMARY KEY (tenant_id, document_id)
      )`);
    await runner.query(`CALL isolate_tenants('original_pdfs')`);
    await runner.query(`CALL forbid('UPDATE OR DELETE OR TRUNCATE', 'original_pdfs')`);

    await runner.query(`
      CREATE TABLE document_styles (
        tenant_id      identifier NOT NULL REFERENCES tenants,
        event_sequence bigint NOT NULL,
        logo_id        identifier,
        accent_color   text,
        footer         text,
        paper_size     identifier NOT NULL,
        PRIMARY KEY (tenant_id, event_sequence),
        FOREIGN KEY (tenant_id, logo_id) REFERENCES uploads
      )`);
    await runner.query(`CALL isolate_tenants('document_styles')`);
    await runner.query(`CALL forbid('UPDATE OR TRUNCATE', 'document_styles')`);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query('DROP TABLE document_styles');
    await runner.query('DROP TABLE original_pdfs');
  }
}
