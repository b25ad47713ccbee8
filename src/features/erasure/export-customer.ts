import type { Transaction } from '../../platform/database/transaction';
import type { Chunks, Export } from '../../platform/exports/export';
import type { Extract } from '../../platform/exports/extract';
import { declared } from '../../platform/features';
import { type ExportedFile, type Holding, readEach, type Subject } from '../../platform/personal-data';
import { chunksOf, getOrCreate, pluck, present } from '../../platform/values/collections';
import { BadInputError } from '../../platform/values/errors';
import { Event } from '../../platform/writer/event.entity';
import { eventData } from '../../platform/writer/snapshots';
import { Tenant } from '../../platform/writer/tenant.entity';
import { ApiKey } from '../access/api-key.entity';
import { zip } from '../accountant/zip';
import { Customer } from '../customers/customer.entity';
import { ALONG_INDEXES, findEvents, findIdentifiers, readPortion } from './holdings';
import { subjectOf } from './subject';

const IDS_AT_ONCE = 100;
/** Columns that only serve the database. */
const LEFT_OUT = '{tenant_id,metadata_id,name_order,number_order,issued_order,created_on_utc}';
/** A draft may once have been another customer's, whose data this export must not give away. */
const IS_NOT_ANOTHERS = 'coalesce(customer_in_snapshot(event.subject_id, event.snapshot), $2) = $2';

type Rows = NonNullable<Holding['exported']>[string];

/** Some of a file's rows. */
interface Part {
  ids: string[];
  rows: Rows;
}

export const CUSTOMER_DATA: Export = {
  name: 'customer-data.zip',
  mediaType: 'application/zip',
  // It has the customer's keys, and like them is for admins only.
  entity: ApiKey,
  noun: 'files',
  isUndated: true,
  isOfOneCustomer: true,

  async write(extract, _style, start): Promise<Chunks> {
    const customer = await start.find(Customer, present(extract.options.customerId));
    if (!customer) throw new BadInputError('There is no such customer. Check `customerId`.');
    const subject = subjectOf(customer.id, await findIdentifiers(start, customer.id));
    const madeAt = extract.options.now ?? new Date();
    const note = coverNote(await start.getOwn(Tenant), customer, madeAt);
    return zip(allFiles(extract, subject, note), madeAt);
  },
};

async function* allFiles(extract: Extract, subject: Subject, note: ExportedFile): AsyncGenerator<ExportedFile> {
  yield note;
  const { principal, services } = extract.options;
  const fileServices = { ...present(services), database: extract.database };
  const partsByFile = new Map<string, Part[]>();
  const add = (files: Holding['exported'] = {}, ids: string[]): void => {
    for (const [name, rows] of Object.entries(files)) getOrCreate(partsByFile, name, () => []).push({ ids, rows });
  };

  for (const holding of declared('personalData')) {
    for (let afterId: string | undefined = ''; afterId !== undefined;) {
      const after: string = afterId;
      const { ids, lastId } = await read(extract, (each) => readPortion(each, holding, subject, after));
      afterId = lastId;
      if (ids.length === 0) continue;
      add(holding.exported, ids);
      const sequences = holding.mayChangeHands
        ? []
        : await read(extract, (each) => findEvents(each, holding, subject, ids, IS_NOT_ANOTHERS));
      for (const files of [{ events: readEvents }, ...pluck(declared('eventTraces'), 'exported')]) {
        add(files, sequences.map(String));
      }
      for await (const file of holding.files?.(fileServices, principal.tenantId, ids, subject) ?? []) {
        yield* extract.counted([file]);
      }
    }
  }
  for (const [name, parts] of partsByFile) {
    yield* extract.counted([{ path: `${name}.json`, content: jsonList(extract, subject, parts) }]);
  }
}

async function* jsonList(extract: Extract, subject: Subject, parts: Part[]): Chunks {
  let separator = '\n';
  yield '[';
  for (const { ids, rows } of parts) {
    for (const some of chunksOf(ids, IDS_AT_ONCE)) {
      const lines = await read(extract, (transaction) => readAsJson(transaction, rows, some, subject));
      if (lines.length === 0) continue;
      yield separator + lines.join(',\n');
      separator = ',\n';
    }
  }
  yield '\n]\n';
}

async function readAsJson(transaction: Transaction, rows: Rows, ids: string[], subject: Subject): Promise<string[]> {
  if (typeof rows !== 'string') {
    const bigintAsText = (_key: string, value: unknown): unknown => (typeof value === 'bigint' ? String(value) : value);
    return (await rows(transaction, ids, subject)).map((row) => JSON.stringify(row, bigintAsText));
  }
  const sql = `SELECT (to_jsonb(exported) - '${LEFT_OUT}'::text[])::text AS json FROM (${rows}) AS exported`;
  return pluck(await readEach<{ json: string }>(transaction, ids, sql), 'json');
}

async function readEvents(transaction: Transaction, sequences: string[]): Promise<object[]> {
  return (await transaction.findAll(Event, 'sequence', sequences.map(BigInt))).map((event) => ({
    sequence: event.sequence,
    type: event.type,
    occurred_at: event.occurredAt,
    data: eventData(event),
  }));
}

/** A slow reader holds no connection. */
function read<Result>(extract: Extract, work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
  return extract.database.run('scan', extract.options.principal.tenantId, work, ALONG_INDEXES);
}

function coverNote(tenant: Tenant, { id, name }: Customer, madeAt: Date): ExportedFile {
  const lines = [
    `All that ${tenant.name} holds in its invoicing system about ${name} (${id}).`,
    `Made at: ${madeAt.toISOString()}`,
    '',
    'Each .json file is a list of records. Amounts are in the smallest unit of their currency, such as cents.',
    'Only unit prices, discounts and the amounts in events.json are in whole units. events.json is the history of changes.',
    'The folders invoices and credit-notes have the documents as they were issued.',
    'The folder found-by-name has texts that merely contain the name, an email address or a number of this customer.',
    'They may be about someone else, so check them before you pass them on.',
  ];
  return { path: 'README.txt', content: `${lines.join('\n')}\n` };
}
