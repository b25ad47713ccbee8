import type { ReactNode } from 'react';

export type Fact = readonly [label: string, value: ReactNode];

interface FactsProps {
  facts: readonly Fact[];
  /** `details` is a list, `sums` is a column that ends in a total, and `figures` is a row of headline numbers. */
  layout?: 'details' | 'sums' | 'figures';
}

/** Labelled values. Those without a value are left out. */
export function Facts({ facts, layout = 'details' }: FactsProps): ReactNode {
  return (
    <dl className={layout}>
      {facts
        .filter(([, value]) => Boolean(value))
        .map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}
