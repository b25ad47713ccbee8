import type { ReactNode } from 'react';
import { CheckboxField } from './fields';
import { useForm } from './form-context';

/** Offered only once the server has refused the form, because the books seem to have its money already. */
export function SeparateField({ label }: { label: string }): ReactNode {
  const { values, otherProblems } = useForm();
  const isAsked = 'separate' in values || otherProblems.some((message) => message.includes('as separate'));
  return isAsked && <CheckboxField name="separate" label={label} />;
}

export function SeparatePaymentField(): ReactNode {
  return <SeparateField label="This is separate from the payment on the bank's statement" />;
}
