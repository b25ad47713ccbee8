import { createCustomer } from '../../src/features/customers/create-customer';
import { createInvoice } from '../../src/features/invoices/create-invoice';
import { sendInvoice } from '../../src/features/invoices/send-invoice';
import { settleInvoice } from '../../src/features/payments/settle-invoice';
import type { Operation } from '../../src/platform/writer/operation';
import { eventually } from '../support/eventually';
import type { Reply } from '../support/firm';
import { copyInvoices } from '../support/rows';
import { World } from '../support/world';
import { rowsReadSoFar, stopAutovacuum, writeAll } from './support';

/** A settlement that also tells how many rows PostgreSQL read for it, its triggers and its foreign keys. */
const countedSettlement: Operation<{ invoiceId: string }, { rowsRead: number }> = {
  name: 'countedSettlement',
  returns: {},
  async decide(books, input) {
    const before = await rowsReadSoFar(books.transaction);
    await settleInvoice.decide(
      books,
      input,
      await settleInvoice.load!(books.transaction, [input], Promise.resolve(books)),
    );
    await books.flush();
    return { rowsRead: (await rowsReadSoFar(books.transaction)) - before };
  },
};

test.each([
  [0, 'this'],
  [1, 'this'],
  [2_000, 'this'],
  [2_000, 'another'],
])(
  'when statistics show %i invoices of %s tenant, a settlement among thousands reads few rows',
  async (count, whose) => {
    const world = new World();
    await world.open({});
    try {
      let firm = await world.newFirm();
      const write = (operation: Reply, inputs: object[]) => writeAll(world, firm, operation, inputs);
      async function bill(length: number) {
        const customers = await write(createCustomer, Array(length).fill({ name: 'Customer' }));
        const lines = [{ description: 'Work', unitPrice: '1' }];
        const drafts = await write(
          createInvoice,
          customers.map(({ customer }) => ({ customerId: customer.id, dueOn: '2999-01-01', lines })),
        );
        const inputs = drafts.map(({ invoice }) => ({ invoiceId: invoice.id }));
        await write(sendInvoice, inputs);
        return inputs;
      }

      await stopAutovacuum(world);
      await write(settleInvoice, await bill(count));
      await world.sql('ANALYZE');
      if (whose === 'another') firm = await world.newFirm();
      await write(settleInvoice, await bill(1));
      await write(settleInvoice, await bill(1_000));
      await copyInvoices(
        world,
        20,
        "jsonb_build_object('id', item.id || '/' || copy, 'number', item.id || '/' || copy)",
      );

      await eventually(async () =>
        expect((await write(countedSettlement, await bill(1)))[0].rowsRead).toBeLessThan(50),
      );
    } finally {
      await world.close();
    }
  },
);
