import type { Reply } from '../../support/firm';
import { useWorld } from '../../support/world';
import { type Desk, newDesk, reasonsOf } from './desk';

const world = useWorld();
let desk: Desk;
beforeEach(async () => (desk = await newDesk(world)));

const FEE = { name: 'Account fee', direction: 'OUT', text: 'Kontoführung', accountCode: 'disputes' };
const addRule = async (input: object = {}) => (await desk.firm.mutate('createBankRule', { ...FEE, ...input })).bankRule;
const statuses = (lines: Reply[]) => lines.map(({ status }) => status);

test('a rule books the lines that meet all of its conditions, those that wait included', async () => {
  const [waiting] = await desk.receive({ amount: '-9.90', text: 'KONTOFUEHRUNG 02' });
  await addRule({ maximum: '10' });
  const lines = await desk.receive(
    { amount: '-10.00', text: 'Entgelt Kontoführung' },
    { amount: '-10.01', text: 'Kontoführung' },
    { amount: '5.00', text: 'Kontoführung' },
    { amount: '-5.00', text: 'Miete' },
  );
  expect(statuses(lines)).toEqual(['MATCHED', 'UNMATCHED', 'UNMATCHED', 'UNMATCHED']);
  expect((await desk.line(waiting)).match).toMatchObject({ origin: 'RULE', rule: { name: 'Account fee' } });
  expect(await desk.firm.balances()).toEqual({ cash: '-19.90', disputes: '19.90' });

  await desk.undo(waiting);
  await addRule({ name: 'Again' });
  await desk.examine();
  expect(await desk.firm.balances()).toEqual({ cash: '-20.01', disputes: '20.01' });
  expect(await desk.problems()).toEqual([]);
});

test('it only suggests if the books seem to have the money, the period is closed, rules disagree, or it is told to', async () => {
  await desk.firm.mutate('closePeriod', { through: '2026-02-28' });
  await desk.post('disputes', 'cash', '2', '2026-03-03');
  await addRule();
  await addRule({ text: 'Karte', accountCode: 'bad-debt' });
  await addRule({ text: undefined, counterparty: 'DE75 5121 0800 1245 1261 99', isAutomatic: false });
  const lines = await desk.receive(
    { amount: '-1.00', text: 'Kontoführung', on: '2026-02-28' },
    { amount: '-2.00', text: 'Kontoführung' },
    { amount: '-3.00', text: 'Kontoführung Karte' },
    { amount: '-4.00', iban: 'DE75512108001245126199' },
  );
  expect(lines.map(({ suggestions }) => suggestions.map((each: Reply) => reasonsOf(each)[0]))).toEqual([
    ['RULE'],
    ['IN_BOOKS', 'RULE'],
    ['RULE', 'RULE'],
    ['RULE'],
  ]);
});

test('a rule is checked as a whole, can lose a condition, and stops once deleted', async () => {
  for (const [input, code] of [
    [{ text: undefined }, 'INVALID_INPUT'],
    [{ minimum: '2', maximum: '1' }, 'INVALID_INPUT'],
    [{ accountCode: 'none' }, 'NOT_FOUND'],
    [{ accountCode: 'accounts-receivable' }, 'CONTROL_ACCOUNT'],
    [{ accountCode: 'cash', bankAccountId: desk.bank.id }, 'INVALID_INPUT'],
  ] as const) {
    expect(await desk.firm.refusal('createBankRule', { ...FEE, ...input })).toBe(code);
  }
  const { id: ruleId } = await addRule({ minimum: '5' });
  expect(await desk.firm.refusal('updateBankRule', { ruleId, text: null })).toBe('INVALID_INPUT');
  await desk.firm.mutate('updateBankRule', { ruleId, minimum: null });
  expect(await desk.firm.query('{ bankRules { text minimum } }')).toEqual({
    bankRules: [{ text: 'Kontoführung', minimum: null }],
  });
  await desk.firm.mutate('deleteBankRule', { ruleId });
  expect(statuses(await desk.receive({ amount: '-9.00', text: 'Kontoführung' }))).toEqual(['UNMATCHED']);
});

test('a line that would overdraw an account waits, and the others are booked', async () => {
  await desk.firm.mutate('createAccount', { code: 'budget', name: 'Budget', type: 'LIABILITY', noOverdraft: true });
  await desk.post('bad-debt', 'budget', '5', '2026-03-01');
  await addRule({ accountCode: 'budget' });
  const lines = await desk.receive(...['-3.00', '-4.00', '-2.00'].map((amount) => ({ amount, text: 'Kontoführung' })));
  expect(statuses(lines)).toEqual(['MATCHED', 'UNMATCHED', 'MATCHED']);

  const byHand = await desk.firm.attempt('matchBankLine', { lineId: lines[1].id, splits: [{ accountCode: 'budget' }] });
  expect(byHand.userErrors).toMatchObject([{ code: 'INSUFFICIENT_FUNDS', field: ['input', 'splits'] }]);
  expect(await desk.problems()).toEqual([]);
});
