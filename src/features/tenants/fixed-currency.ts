import { Refusal } from '../../platform/values/refusal';
import type { Books } from '../../platform/writer/books';
import { hasRates } from '../currencies/load-rates';
import { Account } from '../ledger/account.entity';
import { CURRENCY_EXCHANGE } from '../ledger/chart';

const ANY_CONVERTED_TAX = 'SELECT FROM invoices WHERE tenant_id = $1 AND converted_tax IS NOT NULL LIMIT 1';

export async function refuseFixedCurrency({ transaction, tenant }: Books): Promise<void> {
  const refusal = (cause: string): Refusal =>
    new Refusal('INVALID_INPUT', ['currency'], `The currency cannot change from ${tenant.currency}: ${cause}.`);
  if (await hasRates(transaction)) throw refusal('the exchange rates say what one unit of it buys');
  // Only books that once had rates need the search.
  const [exchange] = await transaction.findAll(Account, 'role', [CURRENCY_EXCHANGE.role]);
  if (exchange && (await transaction.query(ANY_CONVERTED_TAX, [tenant.id])).length > 0) {
    throw refusal("invoices' tax has been converted into it");
  }
}
