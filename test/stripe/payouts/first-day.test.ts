import { transfer } from '../../reports/books';
import { FIRST_DAY, useOffices } from './office';

const { open, pass } = useOffices();

test('the first day cannot move over fees that were posted by hand, unless they are called separate', async () => {
  const office = await open({ startsOn: '2031-03-06' });
  const { firm, funds } = office;
  const postFee = async (day: string) =>
    (await firm.mutate('postTransaction', transfer(day, 'bank-fees', 'stripe-clearing', '3.20 USD'))).transaction.id;
  await firm.mutate('createAccount', { code: 'bank-fees', name: 'Bank fees', type: 'EXPENSE' });
  funds.bill(320, 'usd');
  pass({ days: 5 });
  const conflictingId = await postFee(FIRST_DAY);
  // Its day is booked already, so it is no reason to refuse another change.
  await postFee('2031-03-07');

  const { userErrors } = await firm.attempt('configureStripePayouts', { startsOn: FIRST_DAY });
  expect(userErrors).toMatchObject([{ code: 'DUPLICATE', field: ['input', 'separate'], conflictingId }]);
  await firm.mutate('configureStripePayouts', { startsOn: '2031-03-04' });
  await office.work();
  expect((await firm.balances())['bank-fees']).toBe('6.40');

  await firm.mutate('configureStripePayouts', { startsOn: FIRST_DAY, separate: true });
  await office.work();
  expect((await firm.balances())['stripe-clearing']).toBe('-9.60');
});
