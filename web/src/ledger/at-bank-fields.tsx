// The fields for what a bank did, where a fee or a conversion makes that differ from the customer's amount.
import type { ReactNode } from 'react';
import { CURRENCY_OPTIONS, SelectField } from '../forms/fields';
import { useForm } from '../forms/form-context';
import type { FormReader } from '../forms/form-reader';
import { MoreFields } from '../forms/more-fields';
import { NumberField } from '../forms/number-field';
import { formatMoney, isZero, type Money } from '../values/money';

const WORDS = {
  received: { currency: 'Arrived in', change: 'Reached the account', fee: 'less' },
  paidOut: { currency: 'Left in', change: 'Left the account', fee: 'plus' },
};

export interface AtBank<Change extends keyof typeof WORDS = keyof typeof WORDS> {
  /** The input's field for the change in the account. */
  change: Change;
  /** The customer's. */
  currency: string;
  /** What reached or left the account earlier, if this pays some of it back or undoes it. */
  earlier?: Money | null;
  /** Unless told otherwise, the bank has then moved just that. */
  undoesEarlier?: boolean;
  /** Of the fields' names, such as `refund.`. */
  prefix?: string;
}

function chosenIn(values: FormReader['values'], { currency, earlier, undoesEarlier, prefix = '' }: AtBank): Chosen {
  const usual = earlier?.currency ?? currency;
  const chosen = values[`${prefix}bankCurrency`];
  const bankCurrency = chosen?.length ? chosen : usual;
  const isRequired = bankCurrency !== (undoesEarlier ? usual : currency) || (!undoesEarlier && usual !== currency);
  return { usual, bankCurrency, isRequired, isAsked: isRequired || Boolean(earlier) };
}

interface Chosen {
  usual: string;
  bankCurrency: string;
  /** Whether the change in the account cannot be worked out. */
  isRequired: boolean;
  isAsked: boolean;
}

export function AtBankFields(props: AtBank): ReactNode {
  const { change, earlier, undoesEarlier, prefix = '' } = props;
  const { usual, bankCurrency, isRequired, isAsked } = chosenIn(useForm().values, props);
  const words = WORDS[change];
  const ifEmpty =
    undoesEarlier && earlier && !isRequired ? ` If empty: ${formatMoney(earlier)} ${words.fee} the fee.` : '';
  return (
    <>
      <div className="side-by-side">
        <SelectField
          name={`${prefix}bankCurrency`}
          label={words.currency}
          options={[['', usual], ...CURRENCY_OPTIONS]}
        />
        <NumberField name={`${prefix}fee`} label="Bank fee" currency={bankCurrency} isOptional />
      </div>
      {isAsked && (
        <NumberField
          name={prefix + change}
          label={words.change}
          hint={`As the bank's statement shows it.${ifEmpty}`}
          currency={bankCurrency}
          isOptional={!isRequired}
        />
      )}
    </>
  );
}

/** They stay behind a link, unless the earlier money had a fee or was converted. */
export function MoreAtBankFields({ isShown, ...props }: AtBank & { isShown?: boolean }): ReactNode {
  const { change, prefix = '' } = props;
  if (isShown) return <AtBankFields {...props} />;
  return (
    <MoreFields
      label="Add a bank fee or another currency"
      names={['bankCurrency', 'fee', change].map((name) => prefix + name)}
    >
      <AtBankFields {...props} />
    </MoreFields>
  );
}

export function readAtBank<Change extends keyof typeof WORDS>(
  read: FormReader,
  props: AtBank<Change>,
): Record<Change | 'fee', Money | null> {
  const { change, prefix = '' } = props;
  const { bankCurrency: currency, isRequired, isAsked } = chosenIn(read.values, props);
  const optional = (name: string): Money | null => {
    const amount = read.optionalNumber(prefix + name, { currency });
    return amount && !isZero({ amount, currency }) ? { amount, currency } : null;
  };
  const changed = isRequired ? read.money(prefix + change, currency) : isAsked ? optional(change) : null;
  return { fee: optional('fee'), [change]: changed } as Record<Change | 'fee', Money | null>;
}

/** Whether the bank moved another amount than the customer's. */
export function differs(atBank: Money | null | undefined, amount: Money): boolean {
  return Boolean(atBank) && (atBank?.currency !== amount.currency || atBank.amount !== amount.amount);
}
