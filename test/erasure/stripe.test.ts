import { invoiceToPay } from '../stripe/checkout';
import { useOffices } from '../stripe/payouts/office';
import { endDebit, pay } from '../stripe/stand-in/checkout-sessions';
import { useStripe } from '../stripe/stand-in/connect';
import { eventually } from '../support/eventually';
import { useWorld } from '../support/world';
import { dumpedRows, erase, exportOf, problemsOf } from './support';

describe('a checkout', () => {
  const stripe = useStripe();
  const world = useWorld({ env: stripe.env });

  test('stands in the way while its money is on its way, and is expired if it is still open', async () => {
    const { firm, account, invoice, page, ...scene } = await invoiceToPay(world, stripe);
    const customerId = invoice.customer.id;
    const watchUntil = (...statuses: string[]) =>
      eventually(async () => {
        await scene.watch();
        expect(await scene.statuses()).toEqual(statuses);
      });
    const debit = await scene.press();
    await pay(account, debit.id, 'debit');
    await watchUntil('CONFIRMING');
    await firm.mutate('writeOffInvoice', { invoiceId: invoice.id });
    expect((await firm.attempt('eraseCustomer', { customerId })).userErrors).toMatchObject([
      { code: 'MONEY_OWED', conflictingId: (await scene.checkouts())[0].id },
    ]);

    await endDebit(account, debit.id, 'failed');
    await watchUntil('FAILED');
    await scene.press();
    await erase(firm, customerId);
    expect(await page.post('start')).toMatchObject({ status: 403 });
    await watchUntil('FAILED', 'EXPIRED');
    expect(JSON.parse((await exportOf(firm, customerId))['stripe-checkouts.json']!)).toHaveLength(2);
    expect(await problemsOf(world.server, firm)).toEqual([]);
  });
});

describe('a balance transaction', () => {
  const { open, world } = useOffices();

  test('is exported, and loses a reason that names the customer', async () => {
    const office = await open();
    const { firm } = office;
    await office.sell();
    await office.sync();
    const [{ id: customerId }] = await firm.list('customers');
    await firm.mutate('updateCustomer', { customerId, name: 'Quixote' });
    const balanceTransactionId = (await office.item('CHARGE')).id;
    await firm.mutate('dismissStripeBalanceTransaction', { balanceTransactionId, reason: 'Quixote paid the fee' });
    const exported = (await exportOf(firm, customerId))['stripe-balance-transactions.json']!;
    expect(JSON.parse(exported)).toMatchObject([{ amount: 10_000, fee: 320 }]);

    await erase(firm, customerId);
    expect(await dumpedRows(world.databaseUrl, firm, /quixote/i)).toEqual({});
    expect(await problemsOf(world.server, firm)).toEqual([]);
  });
});
