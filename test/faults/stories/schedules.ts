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
