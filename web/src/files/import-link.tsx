import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useSession } from '../session/session';
import { useIsPhone } from '../ui/use-is-phone';

/** Leads from a list to the import of its records. A phone has no room for it, and seldom the file. */
export function ImportLink({
  of,
  label = 'Import',
}: {
  of: 'customers' | 'invoices' | 'balances';
  label?: string;
}): ReactNode {
  const isPhone = useIsPhone();
  if (!useSession().can('WRITER') || isPhone) return null;
  return (
    <Link className="button" to={`/settings/moving-in/${of}`}>
      {label}
    </Link>
  );
}
