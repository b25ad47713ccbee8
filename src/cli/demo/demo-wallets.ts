// The studio also has things printed. Customers pay in advance, an order holds its price, and the printer gets nine tenths.
import { captureHold } from '../../features/holds/capture-hold';
import { expireLapsedHolds } from '../../features/holds/expire-holds';
import { placeHold } from '../../features/holds/place-hold';
import { releaseHold } from '../../features/holds/release-hold';
import type { LedgerEntryInput } from '../../features/ledger/api/transaction.types';
import { archiveAccount } from '../../features/ledger/archive-account';
import { createAccount } from '../../features/ledger/create-account';
import { toEntryInput } from '../../features/ledger/journal';
import { postTransaction } from '../../features/ledger/post-transaction';
import { CASH } from '../../features/payments/accounts';
import { present } from '../../platform/values/collections';
import { parseCurrency } from '../../platform/values/currency';
import { addDays } from '../../platform/values/dates';
import type { Plain } from '../../platform/writer/operation';
import { DEMO_CUSTOMERS } from './catalogue';
import type { DemoWriter, Later } from './demo-writer';

const USD = parseCurrency('USD');
const PRINTER = 'printer-payable';
const COMMISSION = 'print-commission';
const TOP_UP = 150_000n;
const DAYS_HELD = 14;

const WALLETS = DEMO_CUSTOMERS.slice(0, 6).map(({ name }, index) => ({ code: `wallet:User_${index + 41}`, name }));

/** In the order of placing, a week apart. The last is placed on the demo's last day. */
const ORDERS = [
  { wallet: 0, goods: 'Business cards', price: 12_000n, fate: 'captured' },
  { wallet: 1, goods: 'Van stickers', price: 34_000n, fate: 'captured' },
  { wallet: 2, goods: 'Trade fair banner', price: 58_000n, fate: 'released' },
  { wallet: 3, goods: 'Luggage tags', price: 21_000n, fate: 'reduced' },
  { wallet: 0, goods: 'Cheese labels', price: 46_000n, fate: 'captured' },
  { wallet: 4, goods: 'Blank catalogues', price: 90_000n, fate: 'expired' },
  { wallet: 2, goods: 'Manuals', price: 73_000n, fate: 'captured' },
  { wallet: 1, goods: 'Flyers', price: 18_500n, fate: 'open' },
  { wallet: 0, goods: 'Gift boxes', price: 27_500n, fate: 'open' },
] as const;

/** `days` is how many the demo has before it. */
export async function openWallets(writer: DemoWriter, later: Later, days: number): Promise<void> {
  const ofWallets = { type: 'LIABILITY', noOverdraft: true } as const;
  await writer.do(createAccount, { code: 'wallet', name: 'Prepaid wallets', ...ofWallets });
  await writer.do(createAccount, { code: PRINTER, name: 'Owed to the printer', type: 'LIABILITY' });
  await writer.do(createAccount, { code: COMMISSION, name: 'Commission on printing', type: 'REVENUE' });
  for (const wallet of WALLETS) {
    await writer.do(createAccount, { ...wallet, ...ofWallets, parentCode: 'wallet', metadata: { plan: 'prepaid' } });
  }
  await writer.do(archiveAccount, { code: present(WALLETS.at(-1)).code });

  const firstOrder = days - 7 * (ORDERS.length - 1);
  WALLETS.slice(0, -1).forEach((wallet, index) => later(firstOrder - 10 + index, () => topUp(writer, wallet, index)));
  ORDERS.forEach((order, index) => later(firstOrder + 7 * index, () => place(writer, later, order, 1001 + index)));
}

async function topUp(writer: DemoWriter, { code, name }: (typeof WALLETS)[number], index: number): Promise<void> {
  await writer.do(postTransaction, {
    description: `Top-up by ${name}`,
    entries: entriesOf({ [CASH]: TOP_UP, [code]: -TOP_UP }),
    externalId: `top-up-${index + 1}`,
    metadata: { channel: 'transfer' },
  });
}

async function place(writer: DemoWriter, later: Later, order: (typeof ORDERS)[number], number: number): Promise<void> {
  const { goods, price, fate } = order;
  const { code } = present(WALLETS[order.wallet]);
  const { hold } = await writer.do(placeHold, {
    description: `Order ${number}: ${goods}`,
    entries: entriesOf({ [code]: price, [PRINTER]: -price }),
    expiresAt: new Date(addDays(writer.today, DAYS_HELD)),
    externalId: `order-${number}`,
    metadata: { order: number },
  });
  const holdId = hold.id;
  if (fate === 'released') later(2, () => writer.do(releaseHold, { holdId }));
  if (fate === 'expired') later(DAYS_HELD, () => writer.do(expireLapsedHolds, {}));
  if (fate !== 'captured' && fate !== 'reduced') return;

  const charged = fate === 'reduced' ? (price * 4n) / 5n : price;
  const commission = charged / 10n;
  const owed = charged - commission;
  const entries = entriesOf({ [code]: charged, [PRINTER]: -owed, [COMMISSION]: -commission });
  later(3, () => writer.do(captureHold, { holdId, entries, externalId: `delivery-${number}` }));
  later(5, () =>
    writer.do(postTransaction, {
      description: `Printer paid for order ${number}`,
      entries: entriesOf({ [PRINTER]: owed, [CASH]: -owed }),
      externalId: `payout-${number}`,
      metadata: { order: number },
    }),
  );
}

/** From cents by account, with credits below zero. */
function entriesOf(amounts: Record<string, bigint>): Plain<LedgerEntryInput>[] {
  return Object.entries(amounts).map(([accountCode, amount]) => toEntryInput({ accountCode, currency: USD, amount }));
}
