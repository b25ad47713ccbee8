import type { ReactNode } from 'react';
import { useData } from '../../api/use-data';
import { accountTitle } from '../../ledger/account-title';
import { useTabs } from '../../shell/feature';
import { Actions } from '../../ui/actions';
import { Page } from '../../ui/page';
import { Badge, Empty, Loaded } from '../../ui/states';
import { Table } from '../../ui/table';
import { formatDecimal } from '../../values/money';
import { type Rule, Rules } from './rule';
import { DeleteRuleDialog, EditRuleDialog, NewRuleDialog } from './rule-dialogs';

export function RuleList(): ReactNode {
  const actions = (
    <Actions actions={[{ name: 'new', label: 'New rule', button: 'primary', dialog: <NewRuleDialog /> }]} />
  );
  return (
    <Page title="Banking" actions={actions} tabs={useTabs('/banking')}>
      <Loaded query={useData(Rules, {})}>
        {({ bankRules }) => (
          <Table
            label="Rules"
            rows={bankRules}
            empty={
              <Empty title="No rules yet">
                A rule books recurring lines, such as bank charges, to a ledger account.
              </Empty>
            }
            columns={[
              {
                header: 'Rule',
                kind: 'text',
                cell: ({ name }) => name,
                detail: (rule) => `${conditionsOf(rule)} → ${accountTitle(rule.account)}`,
              },
              { header: 'For', kind: 'text', isMinor: true, cell: conditionsOf },
              { header: 'Account', kind: 'text', isMinor: true, cell: ({ account }) => accountTitle(account) },
              {
                header: 'Effect',
                cell: ({ isAutomatic }) => (isAutomatic ? <Badge tone="good">Books</Badge> : <Badge>Suggests</Badge>),
              },
              { header: 'Actions', kind: 'actions', cell: (rule) => <RuleActions rule={rule} /> },
            ]}
          />
        )}
      </Loaded>
    </Page>
  );
}

function RuleActions({ rule }: { rule: Rule }): ReactNode {
  return (
    <Actions
      label={`Actions for ${rule.name}`}
      actions={[
        { name: `edit-${rule.id}`, label: 'Edit', dialog: <EditRuleDialog rule={rule} /> },
        { name: `delete-${rule.id}`, label: 'Delete', dialog: <DeleteRuleDialog rule={rule} /> },
      ]}
    />
  );
}

function conditionsOf({ direction, counterparty, text, minimum, maximum, bankAccount }: Rule): string {
  return [
    direction === 'IN' ? 'Money in' : 'Money out',
    counterparty && `${direction === 'IN' ? 'from' : 'to'} “${counterparty}”`,
    text && `with “${text}”`,
    minimum && `at least ${formatDecimal(minimum)}`,
    maximum && `at most ${formatDecimal(maximum)}`,
    bankAccount && `in ${bankAccount.name}`,
  ]
    .filter(Boolean)
    .join(', ');
}
