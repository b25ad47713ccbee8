import { type Firm, type Reply, usd } from '../support/firm';
import { useWorld } from '../support/world';
import { type Bank, newBank } from './bank';
import { camt, csv } from './files';

const world = useWorld();
let firm: Firm, bank: Bank;
beforeEach(async () => {
  firm = await world.newFirm();
  bank = await newBank(firm);
});

const FIGURES = ['bankBalance', 'ledgerBalance', 'difference', 'openingDifference', 'itemsTotal', 'unexplained'];

async function post(effectiveOn: string, amount: string, description: string, otherAccount = 'revenue') {
  const [debit, credit] = amount.startsWith('-') ? [otherAccount, 'cash'] : ['cash', otherAccount];
  const size = usd(amount.replace('-', ''));
  const entries = [
    { accountCode: debit, direction: 'DEBIT', amount: size },
    { accountCode: credit, direction: 'CREDIT', amount: size },
  ];
  const select = 'transaction { id entries { id account { code } } }';
  const { transaction } = await firm.mutate('postTransaction', { effectiveOn, description, entries }, { select });
  return {
    transactionId: transaction.id,
    postingIds: [transaction.entries.find(({ account }: Reply) => account.code === 'cash').id],
  };
}

async function reconciled(on: string, more = '') {
  const { bankReconciliation: found } = await firm.query(`{
    bankReconciliation(bankAccountId: "${bank.id}", on: "${on}" ${more}) {
      ${FIGURES.map((name) => `${name} { amount }`).join(' ')}
      items { nodes { kind on amount { amount } line { text } transaction { description } } }
    }
  }`);
  return {
    ...Object.fromEntries(FIGURES.map((name) => [name, found[name]?.amount ?? null])),
    items: found.items.nodes.map(({ kind, on, amount, line, transaction }: Reply) =>
      [on, kind, amount.amount, line?.text ?? '-', transaction?.description ?? '-'].join(' '),
    ),
  };
}

const MARCH = [
  { on: '2025-03-03', cents: -5_000, text: 'cheque' },
  { on: '2025-03-05', cents: 20_000, text: 'transfer' },
  { on: '2025-03-10', cents: -900, text: 'charges' },
  { on: '2025-03-11', cents: 300, text: 'private' },
];

test('on each day, the lines and postings that only one side has make up the difference', async () => {
  await post('2025-02-20', '1000', 'Sales');
  const cheque = await post('2025-02-27', '-50', 'Cheque');
  const transfer = await post('2025-03-07', '200', 'Transfer');
  const mistake = await post('2025-03-08', '15', 'Mistake');
  await post('2025-03-09', '70', 'Cash');
  await firm.mutate('reverseTransaction', {
    transactionId: mistake.transactionId,
    effectiveOn: '2025-03-12',
    reason: 'Wrong',
  });
  await bank.import(camt(MARCH, { opening: 100_000, from: '2025-03-01', through: '2025-03-15' }));
  const [first, second, , fourth] = await bank.lines();
  const select = 'replayed';
  await firm.mutate('matchBankLine', { lineId: first.id, postingIds: cheque.postingIds }, { select });
  await firm.mutate('matchBankLine', { lineId: second.id, postingIds: transfer.postingIds }, { select });
  await firm.mutate('ignoreBankLine', { lineId: fourth.id }, { select });

  const explained = { openingDifference: '0.00', unexplained: '0.00' };
  expect(await reconciled('2025-03-02')).toEqual({
    ...explained,
    ...{ bankBalance: '1000.00', ledgerBalance: '950.00', difference: '50.00', itemsTotal: '50.00' },
    items: ['2025-02-27 AT_BANK_LATER 50.00 cheque Cheque'],
  });
  expect(await reconciled('2025-03-06')).toEqual({
    ...explained,
    ...{ bankBalance: '1150.00', ledgerBalance: '950.00', difference: '200.00', itemsTotal: '200.00' },
    items: ['2025-03-05 POSTED_LATER 200.00 transfer Transfer'],
  });
  expect(await reconciled('2025-03-07')).toMatchObject({ ...explained, difference: '0.00', items: [] });
  const open = [
    '2025-03-09 UNMATCHED_POSTING -70.00 - Cash',
    '2025-03-10 UNMATCHED_LINE -9.00 charges -',
    '2025-03-11 IGNORED_LINE 3.00 private -',
  ];
  expect(await reconciled('2025-03-11')).toEqual({
    ...explained,
    ...{ bankBalance: '1144.00', ledgerBalance: '1235.00', difference: '-91.00', itemsTotal: '-91.00' },
    items: ['2025-03-08 UNMATCHED_POSTING -15.00 - Mistake', ...open],
  });
  expect(await reconciled('2025-03-12')).toMatchObject({ ...explained, difference: '-76.00', items: open });
  expect(await reconciled('2025-02-25')).toMatchObject({ bankBalance: null, ledgerBalance: '1000.00', items: [] });
});

test('a missing opening balance and a missing statement are named, and a copy of a line does not count', async () => {
  await bank.import(camt(MARCH.slice(0, 1), { opening: 100_000, from: '2025-03-01', through: '2025-03-04' }));
  await bank.import(csv(MARCH.slice(0, 1).map((line) => ({ ...line, text: 'the same cheque' }))));
  await bank.import(camt(MARCH.slice(2, 3), { opening: 115_000, from: '2025-03-08', through: '2025-03-15' }));
  const items = ['2025-03-03 UNMATCHED_LINE -50.00 cheque -', '2025-03-10 UNMATCHED_LINE -9.00 charges -'];
  const figures = { bankBalance: '1141.00', itemsTotal: '-59.00', unexplained: '200.00', items };
  expect(await reconciled('2025-03-15')).toMatchObject({
    ...figures,
    difference: '1141.00',
    openingDifference: '1000.00',
  });

  await post('2025-03-01', '1000', 'Brought forward', 'opening-balances');
  expect(await reconciled('2025-03-15')).toMatchObject({ ...figures, difference: '141.00', openingDifference: '0.00' });
});

test('where no file states a balance, the caller can', async () => {
  await post('2025-02-20', '1000', 'Sales');
  await bank.import(csv(MARCH));
  expect(await reconciled('2025-03-31')).toMatchObject({ bankBalance: null, unexplained: null, itemsTotal: '144.00' });
  expect(await reconciled('2025-03-31', 'bankBalance: "1144"')).toMatchObject({
    difference: '144.00',
    unexplained: '0.00',
  });
  expect(await reconciled('2025-03-31', 'bankBalance: "0"')).toMatchObject({ unexplained: '-1144.00' });
});

test('items are paged both ways', async () => {
  await bank.import(csv(MARCH));
  async function page(paging: string) {
    const { bankReconciliation } = await firm.query(`{ bankReconciliation(bankAccountId: "${bank.id}") {
      items(${paging}) { nodes { line { text } } totalCount pageInfo { startCursor endCursor hasNextPage hasPreviousPage } } } }`);
    const { nodes, pageInfo, totalCount } = bankReconciliation.items;
    return { texts: nodes.map(({ line }: Reply) => line.text), totalCount, ...pageInfo };
  }
  const first = await page('first: 3');
  expect(first).toMatchObject({ texts: ['cheque', 'transfer', 'charges'], totalCount: 4, hasNextPage: true });
  const second = await page(`first: 3, after: "${first.endCursor}"`);
  expect(second).toMatchObject({ texts: ['private'], hasNextPage: false, hasPreviousPage: true });
  expect(await page(`last: 2, before: "${second.startCursor}"`)).toMatchObject({
    texts: ['transfer', 'charges'],
    hasNextPage: true,
    hasPreviousPage: true,
  });
});
