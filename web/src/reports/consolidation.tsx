import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useSession } from '../session/session';
import { ALL_CURRENCIES, useCurrency } from '../ui/currency-filter';
import { useFilter } from '../ui/filters';

/** The variables of a report that can show all currencies together. A firm that has rates begins with those. */
export function useConsolidation(): { currency: string; consolidated: boolean } {
  const { tenant, currencies, hasRates } = useSession();
  const currency = useCurrency();
  const [chosen] = useFilter('currency', hasRates && currencies.length > 1 ? ALL_CURRENCIES : currency);
  const consolidated = chosen === ALL_CURRENCIES;
  return { currency: consolidated ? tenant.currency : currency, consolidated };
}

/** For a report that failed: the way to the rate that it lacks. Only its message tells that from other bad input. */
export function linkToMissingRate({ message }: Error): ReactNode {
  const [, currency, day] = /^There is no exchange rate for (\w{3}) on ([\d-]{10})/.exec(message) ?? [];
  return currency && day && <RateLinks currency={currency} day={day} />;
}

function RateLinks({ currency, day }: { currency: string; day: string }): ReactNode {
  return (
    <>
      <Link to="/ledger/rates">Go to exchange rates</Link>
      {useSession().can('WRITER') && (
        <>
          {' or '}
          <Link to={`/ledger/rates?currency=${currency}&on=${day}&action=add`}>enter this one</Link>
        </>
      )}
      .
    </>
  );
}
