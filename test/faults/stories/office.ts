// Changes that post nothing. Each is followed by another, which late copies of the first must not undo.
import { newCustomer } from './billing';
import { dayAfter, onceForTenant, type Story } from './story';
import { openMarket, walletInput } from './wallets';

const calendarOf = onceForTenant(() => Promise.resolve({ daysUsed: 0 }));

export const correctRate: Story = async (client) => {
  const on = dayAfter('2000-01-01', (await calendarOf(client)).daysUsed++);
  const rate = client.random.between(2, 999);
  for (const each of [rate + 1, rate])
    await client.mutate('setExchangeRates', 'changed', { rates: [{ currency: 'EUR', on, rate: String(each) }] }, {});
  client.history.records.push(`rate EUR ${on} ${rate}`);

  await client.mutate('setExchangeRates', 'changed', { rates: [{ currency: 'CHF', on, rate: '2' }] }, {});
  await client.mutate('removeExchangeRates', 'changed', { currency: 'CHF', from: on, through: on }, {});
};

export const inviteAndRemove: Story = async (client) => {
  const email = `${client.uniqueName()}@example.com`;
  const userId = await client.mutate('inviteUser', 'user', { email, role: 'READER' }, {});
  for (const role of ['ADMIN', 'WRITER']) await client.mutate('changeUserRole', 'user', { userId, role }, {});
  const isRemoved = client.random.oneIn(2);
  if (isRemoved) await client.mutate('removeUser', 'user', { userId }, {});
  client.history.records.push(`${email} WRITER ${isRemoved ? 'REMOVED' : 'INVITED'}`);
};

export const putCustomerAway: Story = async (client) => {
  const customerId = await newCustomer(client);
  const mutations = ['archiveCustomer', ...client.random.pick([[], ['restoreCustomer'], ['eraseCustomer']])];
  for (const mutation of mutations) await client.mutate(mutation, 'customer', { customerId }, {});
  if (!mutations.includes('restoreCustomer'))
    client.history.records.push(`${customerId} ${mutations.includes('eraseCustomer') ? 'erased' : 'archived'}`);
};

export const putAccountAway: Story = async (client) => {
  const code = `spare:${client.uniqueName()}`;
  const change = (mutation: string, input = {}) => client.mutate(mutation, 'account', { code, ...input }, {});
  await openMarket(client);
  await change('createAccount', walletInput('buyers', code));
  for (const name of ['Slip', 'Spare']) await change('updateAccount', { name });
  await change('archiveAccount');
  const isRestored = client.random.oneIn(2);
  if (isRestored) await change('restoreAccount');
  client.history.records.push(`account ${code} Spare${isRestored ? '' : ' archived'}`);
};
