import type { ResultOf } from 'gql.tada';
import type { ComponentType, ReactNode } from 'react';
import { useParams } from 'react-router';
import { graphql, MoneyFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { useDeclared } from '../shell/feature';
import { type Action, Actions } from '../ui/actions';
import { amountsOrDash } from '../ui/amount';
import { Facts } from '../ui/facts';
import { NotFound, Page, Section, WithAside } from '../ui/page';
import { Badge, Loaded } from '../ui/states';
import { type View, Views } from '../ui/views';
import { formatInstant } from '../values/dates';
import { archiveActions } from './archive';
import { CustomerDetailFields, detailFacts } from './customer-details';
import { EditCustomerDialog } from './customer-dialogs';

const CustomerQuery = graphql(
  `
    query Customer($id: ID!) {
      customer(id: $id) {
        id
        ...CustomerDetails
        createdAt
        archivedAt
        erasedAt
        usualCurrency
        version
        amountsDue {
          ...Money
        }
        credits {
          ...Money
        }
      }
    }
  `,
  [MoneyFields, CustomerDetailFields],
);

type Customer = NonNullable<ResultOf<typeof CustomerQuery>['customer']>;

export interface CustomerProps {
  customer: Customer;
}

declare module '../shell/feature' {
  interface Feature {
    /** What it shows on a customer's page. */
    customerViews?: View<CustomerProps>[];
    /** Its buttons there. An earlier feature's stand further right. */
    customerButtons?: ComponentType<CustomerProps>[];
    /** What it adds to the menu there. */
    customerActions?: ((props: CustomerProps) => Action[])[];
    /** Its sections under the customer's details. */
    customerSections?: ComponentType<CustomerProps>[];
  }
}

export function CustomerPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded query={useData(CustomerQuery, { id })}>
      {({ customer }) => (customer ? <CustomerView customer={customer} /> : <NotFound noun="customer" />)}
    </Loaded>
  );
}

function CustomerView({ customer }: CustomerProps): ReactNode {
  const views = useDeclared('customerViews');
  const buttons = useDeclared('customerButtons').map((Button, index) => <Button key={index} customer={customer} />);
  const sections = useDeclared('customerSections').map((Part, index) => <Part key={index} customer={customer} />);
  const inMenu = [archiveActions, ...useDeclared('customerActions')].flatMap((actionsOf) => actionsOf({ customer }));
  const dialog = <EditCustomerDialog customer={customer} />;
  const actions = (
    <>
      <Actions actions={[{ name: 'edit', label: 'Edit', button: 'plain', isOffered: !customer.erasedAt, dialog }]} />
      {buttons.toReversed()}
      <Actions actions={inMenu} />
    </>
  );
  return (
    <Page
      title={customer.name}
      badge={customer.archivedAt && <Badge>{customer.erasedAt ? 'Erased' : 'Archived'}</Badge>}
      subtitle={customer.email}
      parent={['/customers', 'Customers']}
      actions={actions}
    >
      <WithAside
        aside={
          <>
            <Details customer={customer} />
            {sections}
          </>
        }
      >
        <Facts
          layout="figures"
          facts={[
            ['Amount due', amountsOrDash(customer.amountsDue)],
            ['Credit', amountsOrDash(customer.credits)],
          ]}
        />
        <div className="loaded">
          <Views views={views} of={{ customer }} />
        </div>
      </WithAside>
    </Page>
  );
}

function Details({ customer }: CustomerProps): ReactNode {
  return (
    <Section title="Details">
      <Facts
        facts={[
          ...detailFacts(customer),
          ['Added', formatInstant(customer.createdAt)],
          ['Archived', customer.archivedAt && formatInstant(customer.archivedAt)],
          ['ID', <code>{customer.id}</code>],
        ]}
      />
    </Section>
  );
}
