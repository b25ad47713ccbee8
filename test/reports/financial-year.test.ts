import type { Firm } from '../support/firm';
import { verifyBooks } from '../../src/platform/verify/verify';
import { useWorld } from '../support/world';
import { beforeAndAfterSumming, compared, income, money, setRates, sheet, transfer, trial } from './books';

const world = useWorld({ clock: () => new Date('2025-06-15T12:00:00Z') });
const EUR = 'currency: "EUR"';

/** It earns 100 in 2023, 700 in 2024 (of which −300 by March), and 50 in 2025. */
async function firmWithThreeYears() {
  const firm = await world.newFirm({ currency: 'EUR' });
  for (const input of [
    transfer('2023-12-31', 'cash', 'revenue', '100 EUR'),
    transfer('2024-02-29', 'bad-debt', 'cash', '300 EUR'),
    transfer('2024-04-01', 'cash', 'revenue', '1000 EUR'),
    transfer('2025-01-01', 'cash', 'revenue', '50 EUR'),
  ]) {
    await firm.mutate('postTransaction', input);
  }
  return firm;
}

const close = async (firm: Firm, through: string, effectiveOn?: string) =>
  (await firm.mutate('postClosingEntry', { through, effectiveOn })).transaction;
const YEAR_2024 = { revenue: '1000.00', 'bad-debt': '300.00', netIncome: '700.00' };

test('earnings are split at the start of the financial year, with no closing entry', async () => {
  const firm = await firmWithThreeYears();
  const earnings = (retainedEarnings: string, currentYearEarnings: string) => ({
    retainedEarnings,
    currentYearEarnings,
  });
  expect(await sheet(firm, '2024-12-31', EUR)).toEqual({ cash: '800.00', ...earnings('100.00', '700.00') });
  expect(await sheet(firm, '2025-01-01', EUR)).toEqual({ cash: '850.00', ...earnings('800.00', '50.00') });

  expect((await firm.mutate('updateTenant', { yearStartMonth: 4 })).tenant.yearStartMonth).toBe(4);
  expect(await sheet(firm, '2024-03-31', EUR)).toEqual({ cash: '-200.00', currentYearEarnings: '-200.00' });
  expect(await sheet(firm, '2025-03-31', EUR)).toEqual({ cash: '850.00', ...earnings('-200.00', '1050.00') });
  expect(await firm.query('{ balanceSheet { retainedEarnings { amount } } }')).toEqual({
    balanceSheet: { retainedEarnings: { amount: '850.00' } },
  });
  for (const yearStartMonth of [0, 13])
    expect(await firm.refusal('updateTenant', { yearStartMonth })).toBe('INVALID_INPUT');
});

test('a closing entry moves earnings to equity and leaves income statements alone, and so does its reversal', async () => {
  const firm = await firmWithThreeYears();
  const closing = await close(firm, '2024-12-31');
  expect(closing).toMatchObject({ isClosing: true, effectiveOn: '2024-12-31' });
  expect(closing.idempotencyKey).toBe(`MANUAL_ENTRY_${closing.id}_CLOSING`);
  await beforeAndAfterSumming(world, firm, async () => {
    expect(await income(firm, '2024-01-01', '2024-12-31', EUR)).toEqual(YEAR_2024);
    expect(await income(firm, '2024-01-01', '2024-12-31')).toEqual(YEAR_2024);
    expect(await sheet(firm, '2024-12-31', EUR)).toEqual({ cash: '800.00', 'retained-earnings': '800.00' });
    expect(await sheet(firm, '2025-01-01', EUR)).toEqual({
      cash: '850.00',
      'retained-earnings': '800.00',
      currentYearEarnings: '50.00',
    });
  });
  for (const through of ['2024-12-31', '2023-12-31']) {
    expect(await firm.refusal('postClosingEntry', { through })).toBe('INVALID_INPUT');
  }

  const { transaction: reversal } = await firm.mutate('reverseTransaction', { transactionId: closing.id });
  expect(reversal).toMatchObject({ isClosing: true, effectiveOn: '2024-12-31' });
  expect((await firm.read('LedgerTransaction', closing.id, 'reversedBy { id }')).reversedBy.id).toBe(reversal.id);
  expect(await income(firm, '2024-01-01', '2024-12-31', EUR)).toEqual(YEAR_2024);
  expect(await sheet(firm, '2024-12-31', EUR)).toMatchObject({ retainedEarnings: '100.00' });
  await close(firm, '2023-12-31');
  expect(await firm.balances()).toMatchObject({ 'retained-earnings': '100.00', revenue: '1050.00' });
});

test('a closed year is closed, reopened and closed again in the next one, which keeps its own earnings', async () => {
  const firm = await firmWithThreeYears();
  await firm.mutate('createAccount', { code: 'retained-earnings', name: 'Ours', type: 'EQUITY' });
  await firm.mutate('closePeriod', { through: '2024-12-31' });
  expect(await firm.refusal('postClosingEntry', { through: '2024-12-31' })).toBe('PERIOD_CLOSED');

  const closing = await close(firm, '2024-12-31', '2025-02-01');
  const closed = { cash: '850.00', 'retained-earnings-2': '800.00', currentYearEarnings: '50.00' };
  expect(await sheet(firm, '2025-02-01', EUR)).toEqual(closed);
  await firm.mutate('reverseTransaction', { transactionId: closing.id, effectiveOn: '2025-03-01' });
  expect(await sheet(firm, '2025-03-01', EUR)).toEqual({
    cash: '850.00',
    retainedEarnings: '800.00',
    currentYearEarnings: '50.00',
  });
  const tooEarly = { through: '2024-12-31', effectiveOn: '2025-02-15' };
  expect(await firm.refusal('postClosingEntry', tooEarly)).toBe('DATE_TOO_EARLY');
  await close(firm, '2024-12-31', '2025-03-01');
  expect(await sheet(firm, '2025-03-01', EUR)).toEqual(closed);
  expect(await income(firm, '2025-01-01', '2025-06-15', EUR)).toEqual({ revenue: '50.00', netIncome: '50.00' });

  // Nothing is retained any more, so a quarter's closing entry comes out of the current year.
  await close(firm, '2025-03-31');
  expect(await sheet(firm, '2025-03-31', EUR)).toEqual({ cash: '850.00', 'retained-earnings-2': '850.00' });
});

test('two closed years each get a late closing entry, of their own earnings', async () => {
  const firm = await firmWithThreeYears();
  await firm.mutate('closePeriod', { through: '2024-12-31' });
  await close(firm, '2023-12-31', '2025-02-01');
  expect(await firm.balances()).toMatchObject({ 'retained-earnings': '100.00' });
  const second = await close(firm, '2024-12-31', '2025-02-01');
  const closed = { cash: '850.00', 'retained-earnings': '800.00', currentYearEarnings: '50.00' };
  expect(await sheet(firm, '2025-02-01', EUR)).toEqual(closed);
  for (const through of ['2023-12-31', '2024-06-30', '2024-12-31']) {
    expect(await firm.refusal('postClosingEntry', { through, effectiveOn: '2025-03-01' })).toBe('INVALID_INPUT');
  }

  await firm.mutate('reverseTransaction', { transactionId: second.id });
  expect(await sheet(firm, '2025-02-01', EUR)).toEqual({
    ...closed,
    'retained-earnings': '100.00',
    retainedEarnings: '700.00',
  });
  await close(firm, '2024-12-31', '2025-03-01');
  await beforeAndAfterSumming(world, firm, async () => expect(await sheet(firm, '2025-03-01', EUR)).toEqual(closed));
});

test('foreign earnings are closed at the rates of their own year, also late or in parts', async () => {
  const firm = await world.newFirm({ currency: 'EUR' });
  await setRates(firm, '2024-11-01 USD 1.25', '2024-12-01 USD 1.6', '2025-01-01 USD 2');
  for (const day of ['2024-11-05', '2024-12-05', '2025-01-05'])
    await firm.mutate('postTransaction', transfer(day, 'cash', 'revenue', '100 USD'));
  // 80.00 and 62.50 were earned in 2024, and 50.00 in 2025. The 300 dollars are worth 150.00.
  const held = { cash: '150.00', 'currency-exchange': '42.50' };
  const late = await close(firm, '2024-12-31', '2025-01-10');
  expect(await trial(firm, '2025-01-10')).toEqual({ ...held, revenue: '-50.00', 'retained-earnings': '-142.50' });

  await firm.mutate('reverseTransaction', { transactionId: late.id });
  const part = transfer('2024-12-31', 'revenue', 'retained-earnings', '40 USD');
  await firm.mutate('postTransaction', { ...part, closing: true });
  // A fifth of 142.50.
  expect(await trial(firm, '2025-01-10')).toEqual({ ...held, revenue: '-164.00', 'retained-earnings': '-28.50' });
  await close(firm, '2025-01-31');
  await beforeAndAfterSumming(world, firm, async () =>
    expect(await trial(firm, '2025-01-31')).toEqual({ ...held, 'retained-earnings': '-192.50' }),
  );
});

test('a closing entry by hand touches only revenue, expenses and equity', async () => {
  const firm = await firmWithThreeYears();
  const closing = (account: string) => ({ ...transfer('2023-12-31', 'revenue', account, '100 EUR'), closing: true });
  const { userErrors } = await firm.attempt('postTransaction', closing('cash'));
  expect(userErrors).toMatchObject([{ code: 'INVALID_INPUT', field: ['input', 'entries', '1', 'accountCode'] }]);
  const [debit, credit] = closing('opening-balances').entries;
  const exchange = { ...closing(''), exchange: true, entries: [debit, { ...credit, amount: money('110 USD') }] };
  expect(await firm.refusal('postTransaction', exchange)).toBe('INVALID_INPUT');

  await firm.mutate('postTransaction', closing('opening-balances'));
  expect(await income(firm, '2023-01-01', '2023-12-31', EUR)).toEqual({ revenue: '100.00', netIncome: '100.00' });
  await world.tamper('DELETE FROM closing_entries WHERE tenant_id = $1', [firm.tenantId]);
  const { problems } = await verifyBooks(world.server.services.database, firm.tenantId);
  expect(problems).toMatchObject([{ check: 'closing entries', record: 'transaction 5' }]);
});

test('closing a foreign currency changes no gain, and its reversal leaves nothing', async () => {
  const firm = await world.newFirm({ currency: 'EUR' });
  await setRates(firm, '2024-11-01 USD 1.25', '2024-12-01 USD 1.5', '2025-01-10 USD 2');
  await firm.mutate('postTransaction', transfer('2024-11-05', 'cash', 'revenue', '100 USD'));
  await firm.mutate('postTransaction', transfer('2024-12-31', 'cash', 'fee-revenue', '100 USD'));
  // 80.00 and 66.67 were earned. The 200 dollars are worth 133.33 at the year's end, and 100.00 in January.
  const year = { revenue: '80.00', 'fee-revenue': '66.67', exchangeGain: '-13.34', netIncome: '133.33' };
  const january = { exchangeGain: '-33.33', netIncome: '-33.33' };
  const closing = await close(firm, '2024-12-31');
  await beforeAndAfterSumming(world, firm, async () => {
    expect(await income(firm, '2024-01-01', '2024-12-31')).toEqual(year);
    // Each account is emptied of what it earned: 80.00 + 66.67.
    expect(await trial(firm, '2024-12-31')).toEqual({
      cash: '133.33',
      'retained-earnings': '-146.67',
      'currency-exchange': '13.34',
    });
  });
  expect(await firm.balances({ currency: 'USD' })).toEqual({ cash: '200.00', 'retained-earnings': '200.00' });

  await firm.mutate('reverseTransaction', { transactionId: closing.id, effectiveOn: '2025-01-20' });
  expect(await income(firm, '2025-01-01', '2025-01-31')).toEqual(january);
  expect(await sheet(firm, '2025-01-31')).toEqual({
    cash: '100.00',
    retainedEarnings: '133.33',
    currentYearEarnings: '-33.33',
  });
});

test('income statements stand side by side, by month and against earlier years', async () => {
  const firm = await firmWithThreeYears();
  const loss = { 'bad-debt': '300.00', netIncome: '-300.00' };
  await beforeAndAfterSumming(world, firm, async () => {
    expect(await compared(firm, 'from: "2024-02-10", through: "2024-04-01", interval: MONTH')).toEqual([
      { from: '2024-02-10', through: '2024-02-29', ...loss },
      { from: '2024-03-01', through: '2024-03-31' },
      { from: '2024-04-01', through: '2024-04-01', revenue: '1000.00', netIncome: '1000.00' },
    ]);
    expect(await compared(firm, 'from: "2025-01-01", through: "2025-02-28", earlierYears: 2')).toEqual([
      { from: '2023-01-01', through: '2023-02-28' },
      { from: '2024-01-01', through: '2024-02-29', ...loss },
      { from: '2025-01-01', through: '2025-02-28', revenue: '50.00', netIncome: '50.00' },
    ]);
  });
  const leapDay = await compared(firm, 'from: "2024-02-29", through: "2024-02-29", earlierYears: 1');
  expect(leapDay[0]).toEqual({ from: '2023-02-28', through: '2023-02-28' });
  expect((await compared(firm, 'from: "1900-01-01", through: "9999-12-31", consolidated: true'))[0].netIncome).toBe(
    '850.00',
  );

  const year = 'from: "2024-01-01", through: "2024-12-31"';
  await expect(compared(firm, `${year}, interval: DAY`)).rejects.toThrow('more than 60 days');
  await expect(compared(firm, `${year}, interval: MONTH, earlierYears: 5`)).rejects.toThrow('more than 60 statements');
  await expect(compared(firm, `${year}, earlierYears: -1`)).rejects.toThrow('must not be negative');
});
