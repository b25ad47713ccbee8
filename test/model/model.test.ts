// To search further: MODEL_SEEDS=$(seq -s, 100) MODEL_STEPS=1000 npx jest test/model
import { sumEntries } from '../../src/features/ledger/period-totals';
import { retryStripeEvents } from '../../src/features/stripe/jobs';
import { verifyBooks } from '../../src/platform/verify/verify';
import { connectStripe } from '../stripe/account';
import { runOnce } from '../support/jobs';
import { useWorld } from '../support/world';
import { ACTS } from './acts';
import { collectEverything, correctEverything, enterSlips } from './acts/banking';
import { catchUpWithStripe } from './acts/cards';
import { loadRates } from './acts/currencies';
import { closeThrough, nextDay } from './acts/office';
import { auditDays, auditRecords, MOVEMENTS } from './audit';
import { auditClosedReports, fileClosedReports, readConsolidated } from './audit-consolidated';
import { agree } from './clerk';
import { FIRST_DAY, Scene } from './scene';
import { DECIMALS } from './units';

const SEEDS = (process.env.MODEL_SEEDS ?? '2,4,6').split(',');
const STEPS = Number(process.env.MODEL_STEPS ?? 300);
const STEPS_BETWEEN_AUDITS = 50;
const STEPS_WITHOUT_RATES = 60;

const MUTATIONS = `createInvoice sendInvoice importInvoices cancelInvoice issueCreditNote writeOffInvoice undoWriteOff
  markOverdueInvoices settleInvoice recordPayment allocatePayment unallocatePayment refundPayment failRefund
  reversePayment correctPayment postTransaction reverseTransaction closePeriod reopenPeriod assignStripeEvent
  resolveStripeDuplicate applyCustomerCredit setExchangeRates`;

const REFUSALS = `ALREADY_REVERSED AMOUNT_MISMATCH AMOUNT_TOO_LARGE CURRENCY_MISMATCH DATE_TOO_EARLY DUPLICATE_EXTERNAL_ID
  FUTURE_DATE INVALID_INVOICE_STATUS INVOICE_ALREADY_PAID PERIOD_CLOSED`;

const CASES = [
  'a credited negative line',
  'a refused credit note on an invoice with a negative line',
  'an invoice with several rates, wholly credited in parts',
  'a credited import with tax',
  'gross prices, credited in part',
  'a credited exemption',
  'a credited line with its own account',
  'a credited write-off',
  'a paid write-off',
  'several payments for one invoice',
  'a sale with several payments, taken back',
  'a credit note with a refund',
  'a refused credit note with a refund',
  'a refund that names its invoice',
  'a bounce after a refund',
  'a failed refund of a reversed payment',
  'a corrected amount',
  'a corrected day',
  'a corrected accountCode',
  'a corrected customerId',
  'a corrected payment with refunds',
  'a replacement dated before its reversal',
  'a correction under the day of the slip',
  'a partial capture on the old API',
  'a cancelled hold on the old API',
  'a Stripe refund',
  'a failed Stripe refund',
  'disputed funds withdrawn twice',
  'a corrected line',
  'a correction of a slip in a closed period',
  'a corrected currency, with refunds',
  'a converted refund',
  'a credit note with a converted refund',
  'a fee given back',
  'a failed refund at a new rate',
  'a bounce at a new rate',
  'a recalled conversion',
  'a reversed exchange',
  'converted tax, wholly credited in parts',
  'a cancelled invoice with converted tax',
  'foreign tax from before there were rates, credited since',
  'rates loaded for a closed period',
  'a refused rate for a closed day',
  'consolidated reports of a closed period',
  'an exchange gain',
  'an exchange loss',
  'retained earnings',
];

let scene: Scene | undefined;
const world = useWorld({
  worker: [retryStripeEvents],
  clock: () => new Date(`${scene?.today ?? FIRST_DAY}T12:00:00Z`),
});
const reached = new Set<string>();

async function play(scene: Scene) {
  const { clerk, dice } = scene;
  const { tenantId } = clerk.firm;
  await clerk.enter('createAccount', { code: 'savings', name: 'Savings', type: 'ASSET' });
  await clerk.enter('createAccount', { code: 'goods', name: 'Goods', type: 'REVENUE' });
  await clerk.enter('createAccount', { code: 'bank-fees', name: 'Bank fees', type: 'EXPENSE' });
  await clerk.enter('updateTenant', { yearStartMonth: 3 });

  for (let step = 1; step <= STEPS; step++) {
    await dice.pick(ACTS)(scene);
    if (step === STEPS_WITHOUT_RATES) {
      await loadRates(scene);
      await fileClosedReports(scene);
    }
    if (step % STEPS_BETWEEN_AUDITS > 0 && step < STEPS) continue;
    await correctEverything(scene);
    await catchUpWithStripe(scene);
    await auditDays(scene, await world.sql(MOVEMENTS, [tenantId]), scene.today);
    await auditRecords(scene);
    await auditClosedReports(scene);
    // Reports then read both the totals and the entries after them.
    if (step < STEPS) await runOnce(world.server.services, sumEntries, tenantId);
  }

  // The last day is closed with slips in it. Neither their correction nor later payments may change it.
  const lastDay = scene.today;
  await enterSlips(scene);
  await nextDay(scene);
  await closeThrough(scene, lastDay);
  await correctEverything(scene);
  await collectEverything(scene);
  await auditClosedReports(scene);
  const { sheet, aging } = await readConsolidated(scene, scene.today);
  agree('Receivables once all is paid', [sheet.accounts['accounts-receivable'] ?? 0n, aging.total], [0n, 0n]);

  const shareChecked = await auditDays(scene, await world.sql(MOVEMENTS, [tenantId]));
  expect(shareChecked).toBeGreaterThan(0.5);
  expect(await verifyBooks(world.server.services.database, tenantId)).toMatchObject({ ok: true, problems: [] });
}

test.each(SEEDS)(
  'the books agree with the bank, Stripe, the tax office and an accountant after random events from seed %s',
  async (seed) => {
    const currency = Object.keys(DECIMALS)[Number(seed) % 3]!;
    const { firm, stripe } = await connectStripe(world, { currency });
    scene = new Scene(seed, currency, stripe, [(await firm.customer()).id, (await firm.customer()).id]);
    const { clerk } = scene;
    await clerk.explain(play(scene));
    for (const name of clerk.reached) reached.add(name);
  },
  STEPS * 1000,
);

test('the runs reach the hard cases', () => {
  const wanted = [...`${MUTATIONS} ${REFUSALS}`.split(/\s+/), ...CASES];
  expect(wanted.filter((name) => !reached.has(name))).toEqual([]);
});
