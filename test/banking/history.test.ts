// To search further: BANK_SEEDS=$(seq -s, 100) npx jest test/banking/history
import { examineBankLines } from '../../src/features/banking/matching/examine-lines';
import { verifyBooks } from '../../src/platform/verify/verify';
import { Dice } from '../model/dice';
import { eventually } from '../support/eventually';
import { type Firm, usd } from '../support/firm';
import { runOnce } from '../support/jobs';
import { endSabotage, sabotage } from '../support/sabotage';
import { useWorld } from '../support/world';
import { type Bank, newBank } from './bank';
import { camt, csv, decimal, type FileOptions, type Line, mt940, ofx } from './files';

const SEEDS = (process.env.BANK_SEEDS ?? '0,1,2,3,4').split(',').map(Number);
const DAYS = Array.from({ length: 12 }, (_, index) => `2026-03-${10 + index}`);
const LATER = '2026-03-22';

type Format = (lines: Line[], options: FileOptions) => string;

interface Transfer extends Line {
  /** What a clerk who saw it on paper would enter. */
  byHand?: object;
}

const FORMATS: Format[][] = [
  [camt],
  [
    (lines, options) =>
      mt940(
        lines.map((line) => ({ ...line, reference: undefined })),
        options,
      ),
  ],
  [
    (lines, options) =>
      ofx(
        lines.map((line) => ({ ...line, reference: line.on })),
        options,
      ),
  ],
  [csv],
  [camt, (lines, options) => camt(lines, { ...options, kind: '052' }), mt940, csv],
];

const world = useWorld();

function shuffled<Item>(dice: Dice, items: Item[]) {
  return items
    .map((item) => [dice.below(1e9), item] as const)
    .sort(([left], [right]) => left - right)
    .map(([, item]) => item);
}

const total = (lines: Line[]) => lines.reduce((sum, { cents }) => sum + cents, 0);

/** Few customers and few prices, so that different payments look alike. */
async function liveThrough(dice: Dice, firm: Firm) {
  const customers = [await firm.customer({ name: 'Ada' }), await firm.customer({ name: 'Bob' })];
  const history: Transfer[] = [];
  for (const [index, on] of DAYS.entries()) {
    const ofDay: Transfer[] = dice.some(3, () => ({ on, cents: -350, text: 'Parking' }));
    for (let count = dice.below(3); count > 0; count--) {
      const { id: customerId, name } = dice.pick(customers);
      const prices = dice.some(dice.chance(25) ? 2 : 1, () => dice.pick([5_000, 10_000, 12_345]));
      const invoices = [];
      for (const cents of prices) {
        invoices.push(await firm.invoice({ customerId, unitPrice: decimal(cents), issuedOn: '2026-03-01' }));
      }
      const cents = prices.reduce((sum, each) => sum + each);
      const byHand = {
        customerId,
        amount: usd(decimal(cents)),
        externalId: dice.name('paper-'),
        receivedOn: DAYS[index + dice.below(3)] ?? LATER,
        invoiceIds: invoices.map(({ id }) => id),
      };
      const text = `Paying ${invoices.map(({ number }) => number).join(' ')}`;
      ofDay.push({ on, cents, name, text, byHand: dice.chance(50) ? byHand : undefined });
    }
    history.push(...shuffled(dice, ofDay));
  }
  return history.map((line, index) => ({ ...line, reference: `R${index}` }));
}

/** Every day is in at least one file. */
function cutIntoFiles(dice: Dice, history: Line[], formats: Format[]) {
  const files: string[] = [];
  for (let next = 0; next < DAYS.length;) {
    const from = DAYS[Math.max(0, next - dice.below(3))]!;
    next = Math.min(DAYS.length, next + 1 + dice.below(3));
    const through = DAYS[next - 1]!;
    const lines = history.filter(({ on }) => on >= from && on <= through);
    const opening = total(history.filter(({ on }) => on < from));
    files.push(...dice.some(2, () => dice.pick(formats)(lines, { opening, from, through })));
  }
  return files;
}

async function withParkingRule(firm: Firm) {
  await firm.mutate('createAccount', { code: 'travel', name: 'Travel', type: 'EXPENSE' });
  await firm.mutate('createBankRule', { name: 'Parking', direction: 'OUT', text: 'parking', accountCode: 'travel' });
  return newBank(firm);
}

function allMatched(bank: Bank) {
  return eventually(async () => expect(await bank.read('unmatchedLines')).toEqual({ unmatchedLines: 0 }));
}

test.each(SEEDS)(
  'overlapping files and payments by hand leave each line once, and the ledger right: %i',
  async (seed) => {
    const dice = new Dice(String(seed));
    const firm = await world.newFirm();
    const bank = await withParkingRule(firm);
    const history = await liveThrough(dice, firm);
    const formats = FORMATS[seed % FORMATS.length]!;
    const servers = await Promise.all([1, 2].map(() => world.startServer({ worker: [examineBankLines] })));

    async function enter(bank: Bank, payment: object) {
      expect([undefined, 'DUPLICATE']).toContain(await bank.firm.refusal('recordPayment', payment));
    }
    const steps = shuffled(dice, [
      ...cutIntoFiles(dice, history, formats).map((file) => (bank: Bank) => bank.import(file)),
      ...history.flatMap(({ byHand }) => (byHand ? (bank: Bank) => enter(bank, byHand) : [])),
    ]);
    await Promise.all(
      [...servers, ...servers].map(async (server) => {
        for (let step = steps.pop(); step; step = steps.pop()) await step(bank.on(server));
      }),
    );

    const stored = await bank.lines();
    const copies = stored.filter((line) => line.duplicateOf);
    if (formats.length === 1) expect(copies).toEqual([]);
    for (const { id } of copies) await firm.mutate('resolveBankLineDuplicate', { lineId: id, isDuplicate: true });
    const originals = stored.filter((line) => !line.duplicateOf);
    expect(originals.map(({ bookedOn, amount, text }) => `${bookedOn} ${amount.amount} ${text}`).sort()).toEqual(
      history.map(({ on, cents, text }) => `${on} ${decimal(cents)} ${text}`).sort(),
    );

    await allMatched(bank);
    const [paid, parked] = [
      total(history.filter(({ cents }) => cents > 0)),
      total(history.filter(({ cents }) => cents < 0)),
    ];
    expect(await firm.balances()).toEqual({
      cash: decimal(paid + parked),
      revenue: decimal(paid),
      travel: decimal(-parked),
    });
    expect(await bank.read('gaps { from }')).toEqual({ gaps: [] });
    expect((await verifyBooks(world.server.services.database, firm.tenantId)).problems).toEqual([]);
    await Promise.all(servers.map((server) => server.close()));
  },
);

test('a server that dies between publishing and matching, or while matching, leaves the work to the next', async () => {
  const firm = await world.newFirm();
  const bank = await withParkingRule(firm);
  const { number } = await firm.invoice({ issuedOn: '2026-03-01' });
  const doomed = await world.startServer();
  await bank.on(doomed).import(
    camt([
      { on: LATER, cents: 10_000, text: number },
      { on: LATER, cents: -350, text: 'Parking' },
    ]),
  );

  await sabotage(world, 'bank_matches');
  await expect(
    runOnce(doomed.services, examineBankLines, firm.tenantId).finally(() => endSabotage(world)),
  ).rejects.toThrow();
  await doomed.close();
  expect(await bank.read('linesToExamine')).toEqual({ linesToExamine: 2 });
  expect(await firm.balances()).toEqual({ 'accounts-receivable': '100.00', revenue: '100.00' });

  await Promise.all([1, 2].map(() => world.startServer({ worker: [examineBankLines] })));
  await allMatched(bank);
  expect(await firm.balances()).toEqual({ cash: '96.50', revenue: '100.00', travel: '3.50' });
});
