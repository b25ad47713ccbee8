import { createContext, type ReactNode, use } from 'react';
import { useSession } from '../session/session';
import { ChoiceFilter, useFilter } from './filters';

/** The currency that the views inside begin with, where that is not the session's. */
export const UsualCurrency = createContext<string | null>(null);

/** Stands in the URL in place of a currency, for a report of all of them together. */
export const ALL_CURRENCIES = 'all';

/** The currency of a view that shows one at a time. */
export function useCurrency(): string {
  const { usualCurrency } = useSession();
  const usual = use(UsualCurrency) ?? usualCurrency;
  const [currency] = useFilter('currency', usual);
  return currency === ALL_CURRENCIES ? usual : currency;
}

/** `consolidated` is given by a view that can show all currencies together. */
export function CurrencyFilter({ consolidated }: { consolidated?: boolean }): ReactNode {
  const { tenant, currencies } = useSession();
  const currency = useCurrency();
  const codes = [...new Set([tenant.currency, ...currencies, currency])];
  if (codes.length < 2) return null;
  const options = codes.map((code) => [code, code] as const);
  const all = consolidated === undefined ? [] : [[ALL_CURRENCIES, `All in ${tenant.currency}`] as const];
  const fallback = consolidated ? ALL_CURRENCIES : currency;
  return <ChoiceFilter name="currency" label="Currency" fallback={fallback} options={[...all, ...options]} />;
}
