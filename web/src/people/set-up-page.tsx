import type { ReactNode } from 'react';
import { PLACEHOLDER_NAME } from '../../../src/platform/values/placeholder-name';
import { EmailField, NameField, PasswordField } from '../forms/credential-fields';
import { DirectForm } from '../forms/direct-form';
import { CurrencyField, Field, SelectField } from '../forms/fields';
import { startingZone, TIME_ZONES } from '../values/time-zones';
import { OpenedLink } from './opened-link';

const ADVICE = (
  <>
    If nobody has signed in yet, <code>quittance user invite</code> makes a link for the first admin.
  </>
);

/** Where the link leads that a server prints at its first start. */
export function SetUpPage(): ReactNode {
  return (
    <OpenedLink<{ name: string; currency: string; timeZone: string }>
      title="Set up your books"
      route="set-up-link"
      advice={ADVICE}
    >
      {({ name, currency, timeZone }, use) => (
        <DirectForm
          title="Set up your books"
          submit="Set up"
          initial={{ firmName: name === PLACEHOLDER_NAME ? '' : name, currency, timeZone: startingZone(timeZone) }}
          send={(values) => use('set-up', values)}
        >
          <Field name="firmName" label="Your firm’s name" hint="As its invoices will name it.">
            {(control) => <input autoComplete="organization" autoFocus {...control} />}
          </Field>
          <div className="side-by-side">
            <CurrencyField />
            <SelectField name="timeZone" label="Time zone" options={TIME_ZONES} />
          </div>
          <NameField />
          <EmailField />
          <PasswordField isNew />
        </DirectForm>
      )}
    </OpenedLink>
  );
}
