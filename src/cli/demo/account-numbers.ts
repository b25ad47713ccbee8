import { updateAccount } from '../../features/ledger/update-account';
import type { DemoWriter } from './demo-writer';

const NUMBERS = {
  cash: '1000',
  'stripe-clearing': '1050',
  'stripe-in-transit': '1060',
  'accounts-receivable': '1200',
  'customer-credit': '2100',
  wallet: '2150',
  'printer-payable': '2160',
  'tax-payable': '2200',
  'opening-balances': '3000',
  'share-capital': '3100',
  'currency-exchange': '3900',
  revenue: '4000',
  subscriptions: '4100',
  'fee-revenue': '4200',
  'print-commission': '4300',
  rent: '6000',
  software: '6100',
  'bank-fees': '6200',
  'bad-debt': '6500',
  disputes: '6600',
};

export async function numberAccounts(writer: DemoWriter): Promise<void> {
  for (const [code, number] of Object.entries(NUMBERS)) await writer.do(updateAccount, { code, number });
}
