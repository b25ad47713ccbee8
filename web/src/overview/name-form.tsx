import type { ReactNode } from 'react';
import { CurrencyField, SelectField, TextField } from '../forms/fields';
import { Form } from '../forms/form';
import { Fields, Submit } from '../forms/form-parts';
import { NameFirm, readFirmName } from '../invoices/firm-name';
import { useSession } from '../session/session';
import { startingZone, TIME_ZONES } from '../values/time-zones';

/** The server had to guess the first tenant's currency and time zone too, so they are asked for with its name. */
export function NameForm(): ReactNode {
  const { currency, timeZone } = useSession().tenant;
  return (
    <Form
      id="name-firm"
      mutation={NameFirm}
      title="Name your firm"
      success="Name saved"
      initial={{ currency, timeZone: startingZone(timeZone) }}
      toInput={(read) => ({
        name: readFirmName(read),
        currency: read.choice('currency'),
        timeZone: read.choice('timeZone'),
      })}
    >
      <Fields>
        <div className="side-by-side wide-first">
          <TextField name="name" label="Your firm’s name" />
          <CurrencyField />
          <SelectField name="timeZone" label="Time zone" options={TIME_ZONES} />
        </div>
      </Fields>
      <Submit>Save</Submit>
    </Form>
  );
}
