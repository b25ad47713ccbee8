import { fileClosedReports } from '../audit-consolidated';
import { BANK_ACCOUNTS } from '../outside/bank';
import { CLEARING } from '../outside/stripe';
import { MAX_BACKDATING_DAYS, type Scene } from '../scene';
import { shift, toMoney } from '../units';
import { catchUpWithStripe, doubtCharge } from './cards';
import { enterRates } from './currencies';

/** The bank charges a fee, or Stripe pays out. The clerk may get the amount wrong at first. */
export async function moveOwnMoney(scene: Scene) {
  const { clerk, dice, facts } = scene;
  const [amount, { currency }, day, account] = [
    dice.amount(),
    scene.party(),
    scene.openDay(),
    dice.pick(BANK_ACCOUNTS),
  ];
  const [to, from] = dice.pick<[string, string]>([
    ['bank-fees', account],
    [account, CLEARING],
  ]);
  facts.add(currency, day, { [to]: amount, [from]: -amount });

  const input = (debit: bigint, credit = debit, accountCode = from) => ({
    description: 'From the bank statement',
    effectiveOn: day,
    entries: [
      { direction: 'DEBIT', accountCode: to, amount: toMoney(debit, currency) },
      { direction: 'CREDIT', accountCode, amount: toMoney(credit, currency) },
    ],
  });
  await clerk.blunder('UNBALANCED_TRANSACTION', 'postTransaction', input(amount, amount + 1n));
  await clerk.blunder(
    'CONTROL_ACCOUNT',
    'postTransaction',
    input(amount, amount, dice.pick(['accounts-receivable', 'customer-credit'])),
  );
  if (dice.chance(50)) {
    const { id: transactionId } = (await clerk.enter('postTransaction', input(dice.amount()))).transaction;
    if (shift(day, -1) > clerk.closedThrough)
      await clerk.blunder('DATE_TOO_EARLY', 'reverseTransaction', { transactionId, effectiveOn: shift(day, -1) });
    await clerk.enter('reverseTransaction', { transactionId, effectiveOn: day });
    await clerk.blunder('ALREADY_REVERSED', 'reverseTransaction', { transactionId });
  }
  await clerk.enter('postTransaction', input(amount));
}

export async function closePeriod(scene: Scene) {
  const { clerk, dice, today } = scene;
  const through = shift(today, -dice.below(MAX_BACKDATING_DAYS + 4));
  if (through === today) return clerk.blunder('FUTURE_DATE', 'closePeriod', { through }, 100);
  if (through < clerk.closedThrough) return clerk.blunder('PERIOD_CLOSED', 'closePeriod', { through }, 100);
  await closeThrough(scene, through);
}

export async function closeThrough(scene: Scene, through: string) {
  await scene.clerk.enter('closePeriod', { through });
  scene.clerk.closedThrough = through;
  await fileClosedReports(scene);
}

export async function reopenPeriod(scene: Scene) {
  const { clerk, dice, today } = scene;
  const input = { from: dice.chance(60) ? shift(today, -dice.below(15)) : undefined, reason: 'Audit' };
  if (!clerk.closedThrough || (input.from ?? '') > clerk.closedThrough)
    return clerk.blunder('INVALID_INPUT', 'reopenPeriod', input, 100);
  await clerk.enter('reopenPeriod', input);
  clerk.closedThrough = input.from ? shift(input.from, -1) : '';
  await fileClosedReports(scene);
}

export async function markOverdue({ clerk, today, overdueIds }: Scene) {
  for (const { id, status, dueOn } of await clerk.firm.list('invoices', 'id status dueOn'))
    if (status === 'SENT' && dueOn < today) overdueIds.add(id);
  await clerk.enter('markOverdueInvoices');
}

export function repeatRequest({ clerk }: Scene) {
  return clerk.repeat();
}

export async function nextDay(scene: Scene) {
  const tomorrow = shift(scene.today, 1);
  if (scene.dice.chance(65)) await catchUpWithStripe(scene);
  for (const charge of scene.openCharges) doubtCharge(scene, charge, scene.today, tomorrow);
  scene.today = tomorrow;
  await enterRates(scene, tomorrow);
}
