import type { ReactNode } from 'react';
import { type NumberStyle, readNumber, toTyped } from '../values/typed-number';
import { Field, type FieldProps } from './fields';
import { useForm } from './form-context';

/** An amount, quantity or percentage. If it can be read in two ways, both are offered. */
export function NumberField({ currency, isPercent, hasThousandths, ...field }: FieldProps & NumberStyle): ReactNode {
  const { values, problems, change } = useForm();
  const style = { currency, isPercent, hasThousandths };
  const reading = readNumber(values[field.name] ?? '', style);
  const unit = isPercent ? '%' : currency;
  return (
    <div className="number-field">
      <Field {...field}>
        {(control) => (
          <div className="with-unit" data-unit={unit}>
            <input inputMode="decimal" autoComplete="off" {...control} />
          </div>
        )}
      </Field>
      {reading.kind === 'ambiguous' && field.name in problems && (
        <div className="readings">
          {[reading.asThousands, reading.asFraction]
            .map((value) => toTyped(value, style))
            .map((text) => (
              <button key={text} type="button" className="button" onClick={() => change({ [field.name]: text })}>
                {text}
              </button>
            ))}
        </div>
      )}
    </div>
  );
}
