import { BANK_ACCOUNTS } from '../outside/bank';
import { type Scene, START } from '../scene';
import { DECIMALS, shift, toMoney } from '../units';

/** The firm has kept books for a while when it loads the rates, those of closed days included. */
export async function loadRates(scene: Scene) {
  const rates = [];
  for (let day = shift(START, -2); day <= scene.today; day = shift(day, 1)) rates.push(...scene.market.bulletin(day));
  await scene.clerk.enter('setExchangeRates', { rates });
  scene.taxOffice.wantsOwnCurrency = scene.hasRates = true;
  scene.clerk.note('rates loaded for a closed period', scene.clerk.closedThrough);
}

export async function enterRates({ clerk, market, hasRates }: Scene, day: string) {
  const rates = market.bulletin(day);
  if (hasRates && rates.length > 0) await clerk.enter('setExchangeRates', { rates });
}

/** The market revises a day's rates. The books can follow only while that day is open. */
export async function reviseRates(scene: Scene) {
  const { clerk, market } = scene;
  if (!scene.hasRates) return;
  if (clerk.closedThrough >= START) {
    const rates = [{ currency: market.foreign[0], on: clerk.closedThrough, rate: '7' }];
    await clerk.blunder('PERIOD_CLOSED', 'setExchangeRates', { rates }, 100);
    clerk.note('a refused rate for a closed day');
  }
  const day = scene.openDay();
  market.revise(day);
  await enterRates(scene, day);
}

/** The firm sells one currency for another. The clerk may get the amount wrong at first. */
export async function sellCurrency(scene: Scene) {
  const { bank, clerk, dice } = scene;
  const [amount, { currency }, day] = [dice.amount(), scene.party(), scene.openDay()];
  const into = dice.pick(Object.keys(DECIMALS).filter((other) => other !== currency));
  const accountCode = dice.pick(BANK_ACCOUNTS);
  const { change, fee } = bank.sell(accountCode, amount, currency, into, day);
  const input = (sold: bigint) => ({
    description: 'Currency sold',
    effectiveOn: day,
    exchange: true,
    entries: [
      { direction: 'CREDIT', accountCode, amount: toMoney(sold, currency) },
      { direction: 'DEBIT', accountCode, amount: toMoney(change, into) },
      ...(fee > 0n ? [{ direction: 'DEBIT', accountCode: 'bank-fees', amount: toMoney(fee, into) }] : []),
    ],
  });
  await clerk.blunder('UNBALANCED_TRANSACTION', 'postTransaction', { ...input(amount), exchange: false });
  if (dice.chance(40)) {
    const { id: transactionId } = (await clerk.enter('postTransaction', input(dice.amount()))).transaction;
    await clerk.enter('reverseTransaction', { transactionId, effectiveOn: day });
    clerk.note('a reversed exchange');
  }
  await clerk.enter('postTransaction', input(amount));
}
