import type { MigrationInterface, QueryRunner } from 'typeorm';

const CYRILLIC = 'абвгдежзиклмнопрстуфхцчшщъыьэюяђєѕіјљњћџґ';
const GREEK = 'αβγδεζηθικλμνξοπρςστυφχψω';

/** Letters that Unicode does not take apart, and capitals that the "C" collation does not know. */
const LETTERS = `łŁøØđĐðÐħĦı${CYRILLIC}${GREEK}`;
const THEIR_CAPITALS = `LLOODDDDHHI${CYRILLIC.toUpperCase()}${GREEK.toUpperCase()}`;
const LIGATURES = { ß: 'SS', ẞ: 'SS', æ: 'AE', Æ: 'AE', œ: 'OE', Œ: 'OE', þ: 'TH', Þ: 'TH' };

/** Capitals without accents. An ICU collation would do more, but its indexes break when the library changes. */
function plainCapitals(text: string): string {
  const unaccented = `regexp_replace(normalize(btrim(${text}) COLLATE "C", NFKD), '[\\u0300-\\u036f]', '', 'g')`;
  const spelledOut = Object.entries(LIGATURES).reduce(
    (sql, [from, to]) => `replace(${sql}, '${from}', '${to}')`,
    unaccented,
  );
  return `upper(translate(${spelledOut}, '${LETTERS}', '${THEIR_CAPITALS}'))`;
}

/** Pads each run of digits to 20, so that 9 comes before 10. The end is cut off to fit an index. */
function withNumbersPadded(text: string): string {
  const padded = `regexp_replace(${text}, '[0-9]+', '${'0'.repeat(19)}\\&', 'g')`;
  return `left(regexp_replace(${padded}, '0*([0-9]{20,})', '\\1', 'g'), 200)`;
}

const NUMBER_ORDER = withNumbersPadded('upper(number)');

// Under row-level security an index on an expression cannot be searched, so these are columns.
// A draft has neither number nor date, and sorts after all that have.
const COLUMNS: Record<string, [name: string, type: string, expression: string][]> = {
  invoices: [
    ['number_order', 'identifier', `coalesce(${NUMBER_ORDER}, chr(1114111))`],
    ['issued_order', 'date', "coalesce(issued_on, 'infinity')"],
  ],
  credit_notes: [['number_order', 'identifier', NUMBER_ORDER]],
  customers: [
    ['name_order', 'identifier', withNumbersPadded(plainCapitals('name'))],
    ['created_on_utc', 'date', "(created_at AT TIME ZONE 'UTC')::date"],
  ],
};

// The conditions of these two always hold. They keep other queries from taking the index for its tenant alone.
const byText = (column: string): string => `(tenant_id, ${column}, id) WHERE ${column} >= ''`;
const byDay = (column: string, key = 'id'): string => `(tenant_id, ${column}, ${key}) WHERE ${column} > '-infinity'`;
const byAmount = (column: string): string => `(currency, tenant_id, ${column}, id)`;

/** A settlement adds to three of them: the payments' two, and the transactions'. */
const INDEXES = {
  invoices_in_number_order: `invoices ${byText('number_order')}`,
  invoices_in_issue_order: `invoices ${byDay('issued_order')}`,
  invoices_in_due_order: `invoices ${byDay('due_on')}`,
  invoices_by_total: `invoices ${byAmount('total')}`,
  invoices_by_currency: 'invoices (currency, tenant_id, id)',
  invoices_by_amount_due: `invoice_summaries ${byAmount('amount_due')} WHERE amount_due > 0`,
  credit_notes_in_number_order: `credit_notes ${byText('number_order')}`,
  credit_notes_in_issue_order: `credit_notes ${byDay('issued_on')}`,
  credit_notes_by_total: `credit_notes ${byAmount('total')}`,
  customers_in_name_order: `customers ${byText('name_order')}`,
  customers_in_date_order: `customers ${byDay('created_on_utc')}`,
  payments_in_date_order: `payments ${byDay('received_on')}`,
  payments_by_amount: `payments ${byAmount('amount')}`,
  payment_standings_by_status: "payment_standings (status, tenant_id, payment_id) WHERE status <> 'APPLIED'",
  ledger_transactions_in_date_order: `ledger_transactions ${byDay('effective_on', 'sequence')}`,
};

export class ListOrders1798000000022 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query('DROP INDEX invoices_by_issue_date');
    for (const [table, columns] of Object.entries(COLUMNS)) {
      const additions = columns.map(([name, type, sql]) => `ADD ${name} ${type} GENERATED ALWAYS AS (${sql}) STORED`);
      await runner.query(`ALTER TABLE ${table} ${additions.join(', ')}`);
    }
    for (const [name, definition] of Object.entries(INDEXES))
      await runner.query(`CREATE INDEX ${name} ON ${definition}`);
  }

  async down(runner: QueryRunner): Promise<void> {
    for (const name of Object.keys(INDEXES)) await runner.query(`DROP INDEX ${name}`);
    for (const [table, columns] of Object.entries(COLUMNS)) {
      await runner.query(`ALTER TABLE ${table} ${columns.map(([name]) => `DROP ${name}`).join(', ')}`);
    }
    await runner.query(`
      CREATE INDEX invoices_by_issue_date ON invoices (tenant_id, issued_on) WHERE issued_on IS NOT NULL`);
  }
}
