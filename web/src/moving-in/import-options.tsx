// They live in the URL beside the file, since each change makes a new preview.
import { type ReactNode, useState } from 'react';
import type { Named } from '../api/graphql';
import { COUNTRY_OPTIONS } from '../customers/address';
import { CURRENCY_OPTIONS, type Options } from '../forms/fields';
import { Checkbox, Labelled } from '../ui/controls';
import { useUrlState } from '../ui/url-state';
import { dateProblem } from '../values/dates';
import type { Kind } from './kinds';

type Flag = 'sendsReminders' | 'skipsBadRows' | 'acceptsDifference';
type ImportOptions = Pick<Named<'ImportSpreadsheetInput'>, 'effectiveOn' | 'currency' | 'country' | Flag>;

const CURRENCY_CHOICES: Options = [['', 'That of your books'], ...CURRENCY_OPTIONS];

/** `usualDay` is that of the import before, since invoices and balances belong on one day. */
export function useImportOptions({ name }: Kind, usualDay: string | undefined): ImportOptions {
  const [{ on = usualDay, currency, country, sendsReminders, skipsBadRows, acceptsDifference }] = useUrlState();
  return {
    ...(name === 'CUSTOMERS' ? { country } : { effectiveOn: on, currency }),
    sendsReminders: Boolean(sendsReminders),
    skipsBadRows: Boolean(skipsBadRows),
    acceptsDifference: Boolean(acceptsDifference),
  };
}

export function OptionFields({ kind: { name }, options }: { kind: Kind; options: ImportOptions }): ReactNode {
  if (name === 'CUSTOMERS') {
    const hint = 'Without one, such addresses are kept as plain text.';
    return (
      <div className="side-by-side">
        <Choice name="country" label="Country of addresses that name none" hint={hint} options={COUNTRY_OPTIONS} />
      </div>
    );
  }
  return (
    <>
      <div className="side-by-side">
        <LastDay day={options.effectiveOn ?? ''} />
        <Choice name="currency" label="Currency" hint="Of amounts that name none." options={CURRENCY_CHOICES} />
      </div>
      {name === 'OPEN_INVOICES' && (
        <FlagField name="sendsReminders">Send overdue reminders for these invoices</FlagField>
      )}
    </>
  );
}

export function FlagField({ name, children }: { name: Flag; children: ReactNode }): ReactNode {
  const [url, setUrl] = useUrlState();
  return (
    <Checkbox isChecked={Boolean(url[name])} onChange={(isChecked) => setUrl({ [name]: isChecked ? 'yes' : null })}>
      {children}
    </Checkbox>
  );
}

function LastDay({ day }: { day: string }): ReactNode {
  const [, setUrl] = useUrlState();
  const [typed, setTyped] = useState(day);
  function change(value: string): void {
    setTyped(value);
    // While its year is being typed, a date passes through the years 2, 20 and 202.
    if (!dateProblem(value)) setUrl({ on: value });
  }
  return (
    <Labelled label="Last day in the old system" hint="Everything in the file is posted on this day.">
      {(id) => (
        <input
          id={id}
          type="date"
          max="9999-12-31"
          value={typed}
          onChange={({ target }) => change(target.value)}
          onBlur={() => setTyped(day)}
        />
      )}
    </Labelled>
  );
}

function Choice({
  name,
  options,
  ...text
}: {
  name: string;
  label: string;
  hint?: string;
  options: Options;
}): ReactNode {
  const [url, setUrl] = useUrlState();
  return (
    <Labelled {...text}>
      {(id) => (
        <select id={id} value={url[name] ?? ''} onChange={({ target }) => setUrl({ [name]: target.value })}>
          {options.map(([value, label]) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}
