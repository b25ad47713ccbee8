// The labelled controls that stand above a list or a report.
import { type ComponentProps, type ReactNode, useId } from 'react';

interface Labelled {
  label: string;
}

export function FilterInput({
  label,
  problem,
  ...input
}: Labelled & { problem?: string } & ComponentProps<'input'>): ReactNode {
  const id = useId();
  return (
    <div className="filter">
      <label htmlFor={id}>{label}</label>
      <input id={id} aria-invalid={problem !== undefined} aria-describedby={`${id}-problem`} {...input} />
      <span id={`${id}-problem`} className="field-problem" role="alert">
        {problem}
      </span>
    </div>
  );
}

export function FilterSelect({ label, className = '', ...select }: Labelled & ComponentProps<'select'>): ReactNode {
  const id = useId();
  return (
    <div className={`filter ${className}`}>
      <label htmlFor={id}>{label}</label>
      <select id={id} {...select} />
    </div>
  );
}
