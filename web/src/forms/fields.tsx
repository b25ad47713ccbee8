import { type ReactNode, useId } from 'react';
import { CURRENCIES } from '../../../src/platform/values/currency';
import { Checkbox } from '../ui/controls';
import { Conflict } from './conflict';
import { useForm } from './form-context';

export interface FieldProps {
  name: string;
  label: string;
  hint?: string;
  isOptional?: boolean;
}

export interface ControlProps {
  id: string;
  name: string;
  value: string;
  onChange: (event: { target: { value: string } }) => void;
  'aria-invalid': boolean;
  'aria-describedby': string;
}

export type Options = readonly (readonly [value: string, label: string])[];

/** A label and a control, with the hint or the refusal under it. `textName` names the value that people read. */
export function Field(
  props: FieldProps & { textName?: string; children: (control: ControlProps) => ReactNode },
): ReactNode {
  const { name, label, hint, isOptional, textName = name, children } = props;
  const { values, problems, change } = useForm();
  const id = useId();
  const problem = problems[name];
  return (
    <div className="field">
      <div className="field-label">
        <label htmlFor={id}>{label}</label>
        {isOptional && <span>Optional</span>}
      </div>
      {children({
        id,
        name,
        value: values[name] ?? '',
        onChange: ({ target }) => change({ [name]: target.value }),
        'aria-invalid': problem !== undefined,
        'aria-describedby': `${id}-note`,
      })}
      <p id={`${id}-note`} className={problem ? 'field-problem' : 'field-hint'}>
        {problem ?? hint}
      </p>
      <Conflict part={name} describe={(saved) => saved[textName]} />
    </div>
  );
}

export function TextField({ type, ...field }: FieldProps & { type?: 'email' | 'url' | 'password' }): ReactNode {
  return <Field {...field}>{(control) => <input type={type} autoComplete="off" {...control} />}</Field>;
}

export function DateField(field: FieldProps): ReactNode {
  return <Field {...field}>{(control) => <input type="date" max="9999-12-31" {...control} />}</Field>;
}

export function LongTextField(field: FieldProps): ReactNode {
  return <Field {...field}>{(control) => <textarea rows={3} {...control} />}</Field>;
}

export function SelectField({ options, ...field }: FieldProps & { options: Options }): ReactNode {
  return (
    <Field {...field}>
      {(control) => (
        <select {...control}>
          {!options.some(([value]) => value === control.value) && (
            <option value={control.value}>{control.value || 'Choose…'}</option>
          )}
          {options.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

export const CURRENCY_OPTIONS: Options = CURRENCIES.map((code) => [code, code]);

export function CurrencyField({ hint }: { hint?: string }): ReactNode {
  return <SelectField name="currency" label="Currency" hint={hint} options={CURRENCY_OPTIONS} />;
}

export function CheckboxField({ name, label }: FieldProps): ReactNode {
  const { values, change } = useForm();
  return (
    <Checkbox isChecked={Boolean(values[name])} onChange={(isChecked) => change({ [name]: isChecked ? 'on' : '' })}>
      {label}
    </Checkbox>
  );
}
