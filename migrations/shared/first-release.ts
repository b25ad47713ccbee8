import type { QueryRunner } from 'typeorm';
import { Tenants1798000000001 } from '../1798000000001-Tenants';
import { Ledger1798000000003 } from '../1798000000003-Ledger';
import { Invoices1798000000004 } from '../1798000000004-Invoices';
import { Payments1798000000005 } from '../1798000000005-Payments';

const CREATORS = {
  isolate_tenants: Tenants1798000000001,
  check_entries: Ledger1798000000003,
  check_line_is_draft: Invoices1798000000004,
  check_movements: Payments1798000000005,
};

/** For a `down`: puts a routine back as version 0.1 had it, from the text of the migration that created it. */
export async function restoreRoutine(runner: QueryRunner, name: keyof typeof CREATORS): Promise<void> {
  const definition = new RegExp(`(FUNCTION|PROCEDURE) ${name}\\([^]*?END \\$\\$`);
  const query = (sql: string): Promise<unknown> => {
    const [routine] = definition.exec(sql) ?? [];
    if (!routine) throw new Error(`No released migration creates ${name}`);
    return runner.query(`CREATE OR REPLACE ${routine}`);
  };
  await new CREATORS[name]().up({ query } as QueryRunner);
}
