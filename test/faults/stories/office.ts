// Changes that post nothing. Each is followed by another, which late copies of the first must not undo.
import { dayAfter, onceForTenant, type Story } from './story';

const calendarOf = onceForTenant(() => Promise.resolve({ daysUsed: 0 }));

export const correctRate: Story = async (client) => {
  const on = dayAfter('2000-01-01', (await calendarOf(client)).daysUsed++);
  const rate = client.random.between(2, 999);
  for (const each of [rate + 1, rate])
    await client.mutate('setExchangeRates', 'changed', { rates: [{ currency: 'EUR', on, rate: String(each) }] }, {});
  client.history.records.push(`rate EUR ${on} ${rate}`);
};

export const inviteAndRemove: Story = async (client) => {
  const email = `${client.uniqueName()}@example.com`;
  const userId = await client.mutate('inviteUser', 'user', { email, role: 'READER' }, {});
  const isRemoved = client.random.oneIn(2);
  if (isRemoved) await client.mutate('removeUser', 'user', { userId }, {});
  client.history.records.push(`${email} ${isRemoved ? 'REMOVED' : 'INVITED'}`);
};
