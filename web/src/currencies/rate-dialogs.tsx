import type { ReactNode } from 'react';
import { CURRENCIES } from '../../../src/platform/values/currency';
import { graphql, OutcomeFields } from '../api/graphql';
import { DateField, type Options, SelectField } from '../forms/fields';
import { useForm } from '../forms/form-context';
import { FormDialog } from '../forms/form-dialog';
import { NumberField } from '../forms/number-field';
import { useSession } from '../session/session';
import { formatDay } from '../values/dates';
import { type NumberStyle, toTyped } from '../values/typed-number';

const SetRates = graphql(
  `
    mutation SetRates($key: String!, $input: SetExchangeRatesInput!) {
      setExchangeRates(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const RemoveRates = graphql(
  `
    mutation RemoveRates($key: String!, $input: RemoveExchangeRatesInput!) {
      removeExchangeRates(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const RATE_STYLE: NumberStyle = { hasThousandths: true };
/** The fields are named by their places in the input, so that a refusal stands beside its own. */
const FIELDS = { currency: 'rates.0.currency', on: 'rates.0.on', rate: 'rates.0.rate' };
const EFFECT = 'Reports of open days follow. Invoices that have been sent keep their tax.';

/** With a `rate`, it changes the one of that currency and day. */
export function RateDialog({ currency, on, rate }: { currency?: string; on?: string; rate?: string }): ReactNode {
  const { today } = useSession();
  const options = useForeignCurrencies();
  return (
    <FormDialog
      id={`${rate ? 'change' : 'add'}-rate:${currency ?? ''}:${on ?? ''}`}
      mutation={SetRates}
      title={rate && on ? `Change the rate of ${formatDay(on)}` : 'Add a rate'}
      description={
        rate ? EFFECT : 'It applies until the next rate, for at most 35 days, and replaces any of its own day.'
      }
      submit="Save rate"
      success="Rate saved"
      initial={{
        [FIELDS.currency]: currency ?? '',
        [FIELDS.on]: on ?? today,
        [FIELDS.rate]: rate ? toTyped(rate, RATE_STYLE) : '',
      }}
      toInput={(read) => ({
        rates: [
          {
            currency: read.choice(FIELDS.currency),
            on: read.text(FIELDS.on),
            rate: read.number(FIELDS.rate, RATE_STYLE),
          },
        ],
      })}
    >
      {!rate && <SelectField name={FIELDS.currency} label="Currency" options={options} />}
      {!rate && <DateField name={FIELDS.on} label="From" />}
      <RateField />
    </FormDialog>
  );
}

function RateField(): ReactNode {
  const own = useSession().tenant.currency;
  const foreign = useForm().values[FIELDS.currency];
  const hint = `How much ${foreign === '' ? 'of that currency' : (foreign ?? '')} 1 ${own} buys.`;
  return <NumberField name={FIELDS.rate} label="Rate" hint={hint} {...RATE_STYLE} />;
}

export function RemoveRateDialog({ currency, on }: { currency: string; on: string }): ReactNode {
  return (
    <FormDialog
      id={`remove-rate:${currency}:${on}`}
      mutation={RemoveRates}
      title={`Remove the rate of ${formatDay(on)}`}
      description={EFFECT}
      submit="Remove rate"
      success="Rate removed"
      isDangerous
      toInput={() => ({ currency, from: on, through: on })}
    />
  );
}

export function RemoveRatesDialog({ currency = '' }: { currency?: string }): ReactNode {
  return (
    <FormDialog
      id={`remove-rates:${currency}`}
      mutation={RemoveRates}
      title="Remove rates"
      description={EFFECT}
      submit="Remove rates"
      success="Rates removed"
      isDangerous
      initial={{ currency }}
      toInput={(read) => ({
        currency: read.optional('currency'),
        from: read.text('from'),
        through: read.text('through'),
      })}
    >
      <SelectField name="currency" label="Currency" options={[['', 'All currencies'], ...useForeignCurrencies()]} />
      <DateField name="from" label="From" />
      <DateField name="through" label="Through" />
    </FormDialog>
  );
}

/** Those in use come first. */
function useForeignCurrencies(): Options {
  const { tenant, currencies } = useSession();
  const codes = [...new Set([...currencies, ...CURRENCIES])].filter((code) => code !== tenant.currency);
  return codes.map((code) => [code, code]);
}
