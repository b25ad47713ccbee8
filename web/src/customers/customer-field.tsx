import { type ReactNode, useState } from 'react';
import { graphql } from '../api/graphql';
import { useData } from '../api/use-data';
import type { Values } from '../commands/command';
import { useForm } from '../forms/form-context';
import { chosen, Picker, usePickerSearch } from '../forms/picker';
import { useSession } from '../session/session';
import { type CustomerChoice, CustomerChoiceFields } from './customer-choice';
import { NewCustomerDialog } from './customer-dialogs';

const CustomerChoices = graphql(
  `
    query CustomerChoices($search: String, $archived: Boolean) {
      customers(search: $search, archived: $archived, first: 8) {
        nodes {
          ...CustomerChoice
        }
      }
    }
  `,
  [CustomerChoiceFields],
);

interface CustomerFieldProps {
  /** For a form with several. */
  name?: string;
  /** The form's currency follows the customer until someone chooses one. */
  suggestsCurrency?: boolean;
  /** Otherwise a search finds them, as they may still pay. */
  hidesArchived?: boolean;
  onChoose?: (customer: CustomerChoice | undefined) => void;
}

export function CustomerField(props: CustomerFieldProps): ReactNode {
  const { name = 'customerId', suggestsCurrency = false, hidesArchived, onChoose } = props;
  const { tenant } = useSession();
  const { change, suggest } = useForm();
  const [newName, setNewName] = useState<string>();
  const search = usePickerSearch(name);
  const archived = search && !hidesArchived ? null : false;
  const { data, error } = useData(CustomerChoices, { search: search || null, archived });
  const choices = data?.customers.nodes.map((each) => (each.archivedAt ? { ...each, detail: 'Archived' } : each));

  function follow(customer: CustomerChoice | undefined): void {
    if (suggestsCurrency) suggest({ currency: customer?.usualCurrency ?? tenant.currency });
    onChoose?.(customer);
  }

  function onAdded(customer: CustomerChoice): void {
    setNewName(undefined);
    change(chosen(name, customer));
    follow(customer);
  }

  return (
    <>
      <Picker
        name={name}
        label="Customer"
        placeholder="Find a customer"
        hint={error?.message}
        choices={choices}
        onChoose={(id) => follow(choices?.find((choice) => choice.id === id))}
        adding={{ noun: 'customer', search, onAdd: () => setNewName(search) }}
      />
      {newName !== undefined && (
        <NewCustomerDialog name={newName} onAdded={onAdded} onClose={() => setNewName(undefined)} />
      )}
    </>
  );
}

/** The values with which a `CustomerField` starts on this customer. */
export function chosenCustomer(customer?: { id: string; name: string } | null): Values {
  return customer ? chosen('customerId', { id: customer.id, label: customer.name }) : {};
}
