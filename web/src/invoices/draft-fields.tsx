import type { ReactNode } from 'react';
import { CustomerField } from '../customers/customer-field';
import { CurrencyField } from '../forms/fields';
import { useForm } from '../forms/form-context';
import { Fields, Submit } from '../forms/form-parts';
import { NumberField } from '../forms/number-field';
import { useSession } from '../session/session';
import { keptDefaults, takeDefaults } from './customer-defaults';
import { PricedFields } from './priced-fields';
import { DueField, TermsFields } from './terms-fields';

export function DraftFields({ isNew }: { isNew?: boolean }): ReactNode {
  const { tenant } = useSession();
  const { values, change } = useForm();
  return (
    <>
      <Fields>
        <div className="side-by-side wide-first">
          <CustomerField
            hidesArchived
            suggestsCurrency={isNew}
            onChoose={(customer) =>
              change(takeDefaults(values, keptDefaults(customer, tenant.defaultPaymentTermsDays)))
            }
          />
          <DueField />
          <CurrencyField />
          <NumberField name="platformFeePercent" label="Platform fee" isPercent />
        </div>
        <PricedFields terms={<TermsFields />} />
      </Fields>
      <Submit>Save draft</Submit>
    </>
  );
}
