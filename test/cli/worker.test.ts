import { eventually } from '../support/eventually';
import { Firm } from '../support/firm';
import { databaseWithTenant } from '../support/operator';
import { serve, startCli } from '../support/process';

test('serve --no-worker leaves the sweep to separate workers, which mark an invoice once', async () => {
  const { DATABASE_URL, apiKey, tenantId } = await databaseWithTenant('owner');
  const first = await serve({ DATABASE_URL }, '--no-worker');
  const { id } = await new Firm(first.url, apiKey, tenantId).invoice({ dueOn: '2020-01-01' });
  await first.stop();

  const firm = new Firm((await serve({ DATABASE_URL }, '--no-worker')).url, apiKey, tenantId);
  expect((await firm.read('Invoice', id)).status).toBe('SENT');

  const workers = [1, 2].map(() => startCli(['worker'], { DATABASE_URL }));
  for (const worker of workers) await worker.waitForOutput(/ready/);
  await eventually(async () => expect((await firm.read('Invoice', id)).status).toBe('OVERDUE'));
  for (const worker of workers) expect(await worker.stop()).toMatchObject({ code: 0 });
  expect((await firm.list('events', 'type')).filter(({ type }) => type === 'invoice.overdue')).toHaveLength(1);
});
