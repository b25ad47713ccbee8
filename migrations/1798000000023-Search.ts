import type { MigrationInterface, QueryRunner } from 'typeorm';

const TABLES = ['search_cursors', 'search_texts', 'search_grams'];
const BATCH_ROWS = 1_000;

export class Search1798000000023 implements MigrationInterface {
  // The tables start empty. Search is right without them, and a worker fills them.
  async up(runner: QueryRunner): Promise<void> {
    // A kind is the name of the records' table.
    await runner.query(`
      CREATE TABLE search_cursors (
        event_sequence bigint NOT NULL DEFAULT 0,
        place_count    integer NOT NULL DEFAULT 0,
        has_more       boolean NOT NULL DEFAULT false,
        tenant_id      identifier NOT NULL,
        kind           identifier NOT NULL,
        last_id        identifier NOT NULL DEFAULT '',
        PRIMARY KEY (tenant_id, kind)
      )`);
    await runner.query(`
      CREATE TABLE search_texts (
        place     integer NOT NULL,
        tenant_id identifier NOT NULL,
        kind      identifier NOT NULL,
        id        identifier NOT NULL,
        text      text COLLATE "C" NOT NULL,
        PRIMARY KEY (tenant_id, kind, id)
      )`);
    // The condition always holds. It keeps a look-up by id off this index, which is smaller and so may seem cheaper.
    await runner.query(
      'CREATE INDEX search_texts_by_place ON search_texts (tenant_id, kind, place) WHERE place IS NOT NULL',
    );
    await runner.query(`
      CREATE TABLE search_grams (
        segment   integer NOT NULL,
        gram      smallint NOT NULL,
        tenant_id identifier NOT NULL,
        kind      identifier NOT NULL,
        places    bytea NOT NULL,
        PRIMARY KEY (tenant_id, kind, gram, segment)
      )`);
    for (const table of TABLES) await runner.query(`CALL isolate_tenants('${table}')`);

    await runner.query('ALTER TABLE customers DROP COLUMN search_text');
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query("ALTER TABLE customers ADD search_text text NOT NULL DEFAULT ''");
    await runner.query('ALTER TABLE customers ALTER search_text DROP DEFAULT');
    await fillSearchText(runner);
    for (const table of TABLES) await runner.query(`DROP TABLE ${table}`);
  }
}

/** As version 0.1 spelled it, which SQL cannot do in every locale. */
async function fillSearchText(runner: QueryRunner): Promise<void> {
  const fold = (text: string): string => text.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase().trim();
  let last: { tenantId: string; id: string; text: string } | undefined;
  do {
    const rows = (await runner.query(
      `SELECT tenant_id AS "tenantId", id, concat(name, E'\\n', email) AS text FROM customers
       WHERE (tenant_id, id) > ($1, $2) ORDER BY tenant_id, id LIMIT ${BATCH_ROWS}`,
      [last?.tenantId ?? '', last?.id ?? ''],
    )) as NonNullable<typeof last>[];
    await runner.query(
      `UPDATE customers SET search_text = folded.text
       FROM unnest($1::identifier[], $2::identifier[], $3::text[]) AS folded (tenant_id, id, text)
       WHERE (customers.tenant_id, customers.id) = (folded.tenant_id, folded.id)`,
      [rows.map((row) => row.tenantId), rows.map((row) => row.id), rows.map((row) => fold(row.text))],
    );
    last = rows[BATCH_ROWS - 1];
  } while (last);
}
