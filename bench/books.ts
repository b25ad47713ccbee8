import { pino } from 'pino';
import '../src/features';
import { createCustomer } from '../src/features/customers/create-customer';
import { queueSentInvoices } from '../src/features/email/sent-invoices';
import { createInvoice } from '../src/features/invoices/create-invoice';
import { markOverdueInvoices } from '../src/features/invoices/overdue';
import { sendInvoice } from '../src/features/invoices/send-invoice';
import type { PostTransactionInput } from '../src/features/ledger/api/transaction.types';
import { noteNextSpans } from '../src/features/events/actor-spans';
import { sumNextEntries } from '../src/features/ledger/period-totals';
import { postTransaction } from '../src/features/ledger/post-transaction';
import { indexNextTexts } from '../src/features/search/index-texts';
import { createTenant } from '../src/features/tenants/create-tenant';
import { serverTask } from '../src/platform/access/principal';
import { Database } from '../src/platform/database/database';
import { MAX_REQUESTS_PER_MINUTE } from '../src/platform/quotas/buckets';
import { Keyring } from '../src/platform/secrets/keyring';
import { present } from '../src/platform/values/collections';
import { parseCurrency } from '../src/platform/values/currency';
import { addDays, dayIn } from '../src/platform/values/dates';
import { parseDecimal } from '../src/platform/values/decimal';
import type { Operation } from '../src/platform/writer/operation';
import { Writer } from '../src/platform/writer/writer';
import { type Lab, sql } from './lab';
import { chunks, range } from './load';

export const TODAY = dayIn('UTC', new Date());
export const USD = parseCurrency('USD');
export const CONSULTING = { description: 'Consulting', unitPrice: parseDecimal('100'), taxPercent: parseDecimal('20') };
/** How far back long histories go. */
export const DAYS = 3 * 365;

// One object, because commands share a batch only if they share their operation.
const UNVALIDATED_POSTING = { ...postTransaction, input: undefined };

export interface Firm {
  tenantId: string;
  apiKey: string;
  customerIds: string[];
}

/** One database's books. They are prepared through the real writer in this process, before any clock starts. */
export class BenchBooks {
  private readonly writer: Writer;

  private constructor(
    readonly lab: Lab,
    readonly url: string,
    readonly database: Database,
  ) {
    this.writer = new Writer({
      database,
      keyring: new Keyring(),
      logger: pino({ enabled: false }),
      clock: () => new Date(),
    });
  }

  static async open(lab: Lab): Promise<BenchBooks> {
    const url = await lab.migratedDatabase();
    return new BenchBooks(lab, url, await Database.open({ url, transactionPooling: false }));
  }

  /** Ends a scenario: all the books in its database must verify. */
  async verifyAndClose(): Promise<void> {
    await this.close();
    await this.lab.run(this.url, 'verify');
  }

  close(): Promise<void> {
    return this.database.close();
  }

  async newFirm(customerCount = 50, requestsPerMinute = MAX_REQUESTS_PER_MINUTE): Promise<Firm> {
    const tenant = await createTenant(this.database, {
      name: 'Benchmark',
      currency: USD,
      timeZone: 'UTC',
      requestsPerMinute,
    });
    const customers = await this.write(
      tenant,
      createCustomer,
      range(customerCount).map((index) => ({ name: `Customer ${index}`, email: `customer-${index}@example.com` })),
    );
    return { ...tenant, customerIds: customers.map(({ customer }) => customer.id) };
  }

  /** The ids of new invoices, sent and unpaid. Old ones are not emailed, which would put their reminders off. */
  async invoices(firm: Firm, count: number, issuedOn = TODAY): Promise<string[]> {
    const drafts = await this.write(
      firm,
      createInvoice,
      range(count).map((index) => ({
        customerId: present(firm.customerIds[index % firm.customerIds.length]),
        dueOn: addDays(issuedOn, 30),
        lines: [CONSULTING],
      })),
    );
    const ids = drafts.map(({ invoice }) => invoice.id);
    await this.write(
      firm,
      sendInvoice,
      ids.map((invoiceId) => ({ invoiceId, issuedOn, skipEmail: issuedOn < TODAY })),
    );
    await this.catchUp(firm);
    return ids;
  }

  /** Does what a worker would do at once. Left to its next sweep, it would fall into whatever is being timed. */
  async catchUp(firm: Firm): Promise<void> {
    while ((await this.do(firm, markOverdueInvoices, {})).hasMore);
    while (await this.database.run('background', firm.tenantId, (each) => queueSentInvoices(each, false)));
  }

  async do<Input extends object, Result extends object, Loaded>(
    { tenantId }: Pick<Firm, 'tenantId'>,
    operation: Operation<Input, Result, Loaded>,
    input: NoInfer<Input>,
  ): Promise<Result> {
    const { result, userErrors } = await this.writer.submit(serverTask(tenantId, 'bench'), operation, input);
    if (!result) throw new Error(`${operation.name} was refused: ${JSON.stringify(userErrors)}`);
    return result;
  }

  write<Input extends object, Result extends object, Loaded>(
    firm: Pick<Firm, 'tenantId'>,
    operation: Operation<Input, Result, Loaded>,
    inputs: NoInfer<Input>[],
  ): Promise<Result[]> {
    return inBatches(inputs, (input) => this.do(firm, operation, input));
  }

  /** Without class-validator, which would take minutes over millions of entries. */
  async post(firm: Firm, transactions: PostTransactionInput[]): Promise<void> {
    await this.write(firm, UNVALIDATED_POSTING, transactions);
  }

  /** Does now what a worker would otherwise do about the work so far, while something is timed. */
  async follow(): Promise<void> {
    for (const { id } of await sql<{ id: string }>(this.url, 'SELECT id FROM tenants')) {
      while (await this.database.run('background', id, sumNextEntries));
      while (await this.database.run('background', id, indexNextTexts));
      while ((await this.database.run('background', id, noteNextSpans)) === 'some');
    }
  }

  /** `follow`, and the same for PostgreSQL. */
  async tidyUp(): Promise<void> {
    await this.follow();
    await sql(this.url, 'VACUUM ANALYZE');
    await sql(this.url, 'CHECKPOINT');
  }

  async expectPayments(firms: Firm[], expected: number): Promise<void> {
    const [row] = await sql<{ count: string }>(this.url, 'SELECT count(*) FROM payments WHERE tenant_id = ANY ($1)', [
      firms.map((firm) => firm.tenantId),
    ]);
    if (Number(row?.count) !== expected) throw new Error(`Expected ${expected} payments, and found ${row?.count}`);
  }
}

/** Works on as many items at once as the writer puts in a batch. */
export async function inBatches<Item, Result>(items: Item[], work: (item: Item) => Promise<Result>): Promise<Result[]> {
  const results: Result[] = [];
  for (const chunk of chunks(items, 500)) results.push(...(await Promise.all(chunk.map(work))));
  return results;
}
