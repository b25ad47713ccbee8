import { verifyBooks } from '../../src/platform/verify/verify';
import type { Firm } from '../support/firm';
import type { World } from '../support/world';

/** Debits are positive. */
export function entries(...lines: [accountCode: string, amount: number, currency?: string][]) {
  return lines.map(([accountCode, amount, currency = 'USD']) => ({
    accountCode,
    direction: amount > 0 ? 'DEBIT' : 'CREDIT',
    amount: { amount: String(Math.abs(amount)), currency },
  }));
}

/** The input of a transaction or a hold, which takes from a wallet and gives to another. */
export function transfer(from: string, to: string, amount: string, more: object = {}) {
  return { description: 'Order', entries: entries([from, Number(amount)], [to, -Number(amount)]), ...more };
}

/** A firm whose wallets allow no overdraft, and start with these amounts. */
export async function marketplace(world: World, wallets: Record<string, number>) {
  const firm = await world.newFirm();
  await firm.mutate('createAccount', { code: 'wallets', name: 'Wallets', type: 'LIABILITY', noOverdraft: true });
  for (const [code, amount] of Object.entries(wallets)) {
    await firm.mutate('createAccount', { code, name: code, type: 'LIABILITY', parentCode: 'wallets' });
    if (amount > 0) await firm.mutate('postTransaction', transfer('cash', code, String(amount)));
  }
  return firm;
}

/** The balance, and what is available of it. */
export async function fundsOf(firm: Firm, code: string, currency = 'USD') {
  const { account } = await firm.query(
    `query ($code: String!, $currency: CurrencyCode) {
       account(code: $code) { balance(currency: $currency) { amount } available(currency: $currency) { amount } }
     }`,
    { code, currency },
  );
  return [Number(account.balance.amount), Number(account.available.amount)];
}

export async function place(firm: Firm, ...input: Parameters<typeof transfer>): Promise<string> {
  return (await firm.mutate('placeHold', transfer(...input))).hold.id;
}

export async function problemsIn(world: World, { tenantId }: Firm) {
  return (await verifyBooks(world.server.services.database, tenantId, {})).problems;
}
