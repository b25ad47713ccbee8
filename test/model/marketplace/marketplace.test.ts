import { expireHolds } from '../../../src/features/holds/expire-holds';
import { sumEntries } from '../../../src/features/ledger/period-totals';
import { verifyBooks } from '../../../src/platform/verify/verify';
import { runOnce } from '../../support/jobs';
import { useWorld } from '../../support/world';
import { FIRST_DAY } from '../scene';
import { DECIMALS } from '../units';
import { ACTS, openAccounts } from './acts';
import { auditAvailable, auditDays, auditRecords } from './audit';
import { Marketplace } from './marketplace';

const SEEDS = (process.env.MODEL_SEEDS ?? '1,2,3').split(',');
const STEPS = Number(process.env.MODEL_STEPS ?? 150);
const STEPS_BETWEEN_AUDITS = 50;

const OUTCOMES = {
  postTransaction: 'INSUFFICIENT_FUNDS DUPLICATE_EXTERNAL_ID ACCOUNT_ARCHIVED PARENT_ACCOUNT',
  placeHold: 'INSUFFICIENT_FUNDS DUPLICATE_EXTERNAL_ID',
  captureHold: 'INSUFFICIENT_FUNDS HOLD_CLOSED',
  releaseHold: 'HOLD_CLOSED',
  reverseTransaction: 'INSUFFICIENT_FUNDS ALREADY_REVERSED ACCOUNT_ARCHIVED',
  reversePayment: 'INSUFFICIENT_FUNDS',
  archiveAccount: 'ACCOUNT_IN_USE',
};

const CASES = [
  'a leg that another leg pays for',
  'a refusal in the midst of a batch',
  'a capture as held',
  'a capture with a commission',
  'a second capture',
  'a capture of a lapsed hold',
  'the last moment of a hold',
  'the moment at which a hold lapses',
  'restoreAccount',
  'an exchange gain',
];

let place: Marketplace | undefined;
const world = useWorld({ clock: () => place?.now ?? new Date(FIRST_DAY) });
const reached = new Set<string>();

async function play(place: Marketplace) {
  const { services } = world.server;
  const { tenantId } = place.clerk.firm;
  await openAccounts(place);
  for (let step = 1; step <= STEPS; step++) {
    const before = place.now;
    await place.dice.pick(ACTS)(place);
    // The jobs run seldom, since no figure may depend on them.
    if (place.dice.chance(4)) await runOnce(services, expireHolds, tenantId);
    if (place.now !== before || place.dice.chance(15)) await auditAvailable(place);
    if (step % STEPS_BETWEEN_AUDITS > 0 && step < STEPS) continue;
    await auditRecords(place);
    if (step < STEPS) await runOnce(services, sumEntries, tenantId);
  }
  await auditDays(place);
  expect(await verifyBooks(services.database, tenantId)).toMatchObject({ ok: true, problems: [] });
}

test.each(SEEDS)(
  "each of a marketplace's requests from seed %s has the outcome that is worked out on paper",
  async (seed) => {
    const currency = Object.keys(DECIMALS)[Number(seed) % 3]!;
    place = undefined;
    const firm = await world.newFirm({ currency });
    place = new Marketplace(seed, currency, firm, (await firm.customer()).id);
    await place.clerk.explain(play(place));
    for (const name of place.clerk.reached) reached.add(name);
  },
  STEPS * 1000,
);

test('the runs reach the hard cases', () => {
  const outcomes = Object.entries(OUTCOMES).flatMap(([mutation, codes]) =>
    ['accepted', ...codes.split(' ')].map((code) => `${mutation} ${code}`),
  );
  expect([...outcomes, ...CASES].filter((name) => !reached.has(name))).toEqual([]);
});
