import { CURRENCY, dayAfter, entries, RECEIVABLE, somePrice, type Story } from './story';

const START = '2020-01-06';

/** A schedule that lies wholly in the past, so the workers race for all its periods at once. */
export const billOnSchedule: Story = async (client, customerId) => {
  const [price, memo] = [somePrice(client), client.uniqueName()];
  const weeks = Array.from({ length: client.random.between(1, 5) }, (_, week) => dayAfter(START, 7 * week));
  const calendar = { interval: 'WEEK', startsOn: START, endsOn: weeks.at(-1), catchUp: true };
  const lines = [{ description: 'Rent', unitPrice: String(price) }];
  const input = { customerId, currency: CURRENCY, memo, lines, ...calendar };
  await client.mutate('createRecurringInvoice', 'recurringInvoice', input, { creates: true });

  for (const invoice of weeks.map((week) => `${memo} from ${week}`)) {
    client.history.records.push(invoice);
    client.history.expectPosting(invoice, entries(RECEIVABLE, 'revenue', price));
  }
};

/** Late copies of each change will find another in force, and must leave it. */
export const changeSchedule: Story = async (client, customerId) => {
  const externalId = client.uniqueName();
  const lines = [{ description: 'Rent', unitPrice: '100' }];
  const input = { customerId, currency: CURRENCY, externalId, lines, interval: 'MONTH', startsOn: '2099-01-01' };
  const [recurringInvoiceId] = await client.mutateInBulk('createRecurringInvoices', 'recurringInvoice', [
    { input, effect: { creates: true } },
  ]);
  const change = (mutation: string, changes = {}) =>
    client.mutate(mutation, 'recurringInvoice', { recurringInvoiceId, ...changes }, {});

  for (const every of [2, 3]) await change('updateRecurringInvoice', { every });
  const steps = [
    ['pauseRecurringInvoice', 'PAUSED'],
    ['resumeRecurringInvoice', 'ACTIVE'],
    ['endRecurringInvoice', 'ENDED'],
  ].slice(0, client.random.between(1, 3));
  for (const [mutation] of steps) await change(mutation!);
  client.history.records.push(`schedule ${externalId} every 3 ${steps.at(-1)![1]}`);
};
