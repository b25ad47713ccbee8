import type { ReactNode } from 'react';
import { useSession } from '../session/session';
import { ChoiceFilter, useFilter } from './filters';

/** The currency that a view shows. Nothing is ever converted, so a view shows one at a time. */
export function useCurrency(): string {
  const [currency] = useFilter('currency', useSession().tenant.currency);
  return currency;
}

export function CurrencyFilter(): ReactNode {
  const { tenant, currencies } = useSession();
  const codes = [...new Set([tenant.currency, ...currencies])];
  if (codes.length < 2) return null;
  const options = codes.map((code) => [code, code] as const);
  return <ChoiceFilter name="currency" label="Currency" fallback={tenant.currency} options={options} />;
}
