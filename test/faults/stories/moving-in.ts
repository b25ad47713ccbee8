import type { Client } from '../client';
import { CURRENCY, entries, RECEIVABLE, somePrice, type Story } from './story';

/** More than are written in the commit that accepts a file, so the workers race for the rest. */
const MANY_ROWS = 260;

/** Sends the file twice at once, under two keys. */
async function importFile(client: Client, choices: object, rows: unknown[][]) {
  const input = { ...choices, uploadId: await client.upload(rows) };
  const importIt = () => client.mutate('importSpreadsheet', 'import', input, { creates: true });
  await Promise.all([importIt(), importIt()]);
}

async function moveInInvoices(client: Client, count: number) {
  const customer = client.uniqueName();
  await importFile(client, { kind: 'CUSTOMERS' }, [
    ['Customer number', 'Name'],
    [customer, customer],
  ]);
  client.history.records.push(customer);

  const invoices = Array.from({ length: count }, () => [`moved-${client.uniqueName()}`, somePrice(client)] as const);
  await importFile(client, { kind: 'OPEN_INVOICES', currency: CURRENCY, effectiveOn: '2000-01-01' }, [
    ['Invoice number', 'Customer', 'Invoice date', 'Due date', 'Total'],
    ...invoices.map(([number, total]) => [number, customer, '2000-01-01', '2099-01-01', total]),
  ]);
  for (const [number, total] of invoices) {
    client.history.records.push(number);
    client.history.expectPosting(number, entries(RECEIVABLE, 'opening-balances', total));
  }
}

export const moveIn: Story = async (client) => {
  if (client.mayUpload(2)) await moveInInvoices(client, client.random.between(1, 3));
};

export const moveInManyInvoices: Story = (client) => moveInInvoices(client, MANY_ROWS);
