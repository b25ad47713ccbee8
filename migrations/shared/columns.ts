import type { QueryRunner } from 'typeorm';

/** The type of each column, by table and name. */
type Columns = Record<string, Record<string, string>>;

export async function addColumns(runner: QueryRunner, tables: Columns): Promise<void> {
  for (const [table, columns] of Object.entries(tables)) {
    const added = Object.entries(columns).map(([name, type]) => `ADD COLUMN ${name} ${type}`);
    await runner.query(`ALTER TABLE ${table} ${added.join(', ')}`);
  }
}

export async function dropColumns(runner: QueryRunner, tables: Columns): Promise<void> {
  for (const [table, columns] of Object.entries(tables)) {
    const dropped = Object.keys(columns).map((name) => `DROP COLUMN ${name}`);
    await runner.query(`ALTER TABLE ${table} ${dropped.join(', ')}`);
  }
}

/** In two statements, because Citus takes no constraint along with another change. */
export async function replaceCheck(runner: QueryRunner, table: string, name: string, condition: string): Promise<void> {
  await runner.query(`ALTER TABLE ${table} DROP CONSTRAINT ${name}`);
  await runner.query(`ALTER TABLE ${table} ADD CONSTRAINT ${name} CHECK (${condition})`);
}
