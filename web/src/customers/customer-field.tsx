import type { ReactNode } from 'react';
import { graphql } from '../api/graphql';
import { useData } from '../api/use-data';
import type { Values } from '../commands/command';
import { Picker, textOf, usePickerSearch } from '../forms/picker';

const CustomerChoices = graphql(`
  query CustomerChoices($search: String) {
    customers(search: $search, first: 8) {
      nodes {
        id
        label: name
        detail: email
      }
    }
  }
`);

export function CustomerField(): ReactNode {
  const { data, error } = useData(CustomerChoices, { search: usePickerSearch('customerId') || null });
  return (
    <Picker
      name="customerId"
      label="Customer"
      placeholder="Find a customer"
      hint={error?.message}
      choices={data?.customers.nodes}
    />
  );
}

/** The values with which a `CustomerField` starts on this customer. */
export function chosenCustomer(customer?: { id: string; name: string } | null): Values {
  return customer ? { customerId: customer.id, [textOf('customerId')]: customer.name } : {};
}
