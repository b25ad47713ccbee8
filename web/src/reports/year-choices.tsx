import type { ReactNode } from 'react';
import { financialYearOf } from '../../../src/platform/values/financial-year';
import { useSession } from '../session/session';
import { FIRST_PAGE } from '../ui/filters';
import { useUrlState } from '../ui/url-state';
import { lastFinancialYear } from '../values/dates';

/** Sets a report's dates to a financial year. */
export function YearChoices({ from, through }: { from: string; through: string }): ReactNode {
  const { today, tenant } = useSession();
  const [, setUrl] = useUrlState();
  const years = {
    'This year': { from: financialYearOf(today, tenant.yearStartMonth).from, through: today },
    'Last year': lastFinancialYear(today, tenant.yearStartMonth),
  };
  return (
    <div className="choices" role="group" aria-label="Financial year">
      {Object.entries(years).map(([label, year]) => (
        <button
          key={label}
          type="button"
          aria-pressed={year.from === from && year.through === through}
          onClick={() => setUrl({ ...year, ...FIRST_PAGE })}
        >
          {label}
        </button>
      ))}
    </div>
  );
}
