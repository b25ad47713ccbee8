import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { unzipSync } from 'fflate';
import { eraseCustomer } from '../../src/features/erasure/erase-customer';
import { finishErasure } from '../../src/features/erasure/finish-erasure';
import { serverTask } from '../../src/platform/access/principal';
import { findPostgresProgram } from '../../src/platform/database/local-cluster/binaries';
import { verifyBooks } from '../../src/platform/verify/verify';
import type { Firm, Reply } from '../support/firm';
import type { TestServer } from '../support/world';

export const ERASED = 'customer { id name erasedAt erasure { completedAt kept { what count } } }';

export async function erase(firm: Firm, customerId: string): Promise<Reply> {
  const { customer } = await firm.mutate('eraseCustomer', { customerId }, { select: ERASED });
  // On a slow machine the reply comes before the end. Asking again goes on with the work.
  return customer.erasure.completedAt ? customer : erase(firm, customerId);
}

/** The first commit alone, as if the server had crashed after it. */
export async function beginErasure({ services }: TestServer, { tenantId }: Firm, customerId: string) {
  const { userErrors } = await services.writer.submit(serverTask(tenantId, 'test'), eraseCustomer, { customerId });
  expect(userErrors).toEqual([]);
  return (steps = Infinity) => finishErasure(services, { tenantId, customerId }, () => steps-- <= 0);
}

/** The rows of a `pg_dump` that match, by table. Bytes count as text. */
export async function dumpedRows(databaseUrl: string, { tenantId }: Firm, pattern: RegExp) {
  const options = ['--data-only', databaseUrl];
  const { stdout } = await promisify(execFile)(findPostgresProgram('pg_dump'), options, { maxBuffer: 2 ** 28 });
  const found: Record<string, string[]> = {};
  let table = '';
  for (const line of stdout.split('\n')) {
    table = /^COPY \w+\.(\w+)/.exec(line)?.[1] ?? table;
    const text = line.replace(/\\\\x([\da-f]+)/g, (_, hex) => Buffer.from(hex, 'hex').toString());
    if (line.includes(tenantId) && pattern.test(text)) (found[table] ??= []).push(text);
  }
  return found;
}

export async function problemsOf({ services }: TestServer, { tenantId }: Firm) {
  return (await verifyBooks(services.database, tenantId)).problems;
}

/** The files of a customer's export, as text. */
export async function exportOf(firm: Firm, customerId: string) {
  const response = await firm.fetch(`/exports/customer-data.zip?customerId=${customerId}`);
  expect(response.status).toBe(200);
  const files = Object.entries(unzipSync(new Uint8Array(await response.arrayBuffer())));
  return Object.fromEntries(files.map(([name, bytes]) => [name, Buffer.from(bytes).toString()]));
}
