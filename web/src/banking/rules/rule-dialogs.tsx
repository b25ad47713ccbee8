import type { ReactNode } from 'react';
import { graphql, type Named, OutcomeFields } from '../../api/graphql';
import { useData } from '../../api/use-data';
import type { Values } from '../../commands/command';
import { CheckboxField, SelectField, TextField } from '../../forms/fields';
import { FormDialog } from '../../forms/form-dialog';
import type { FormReader } from '../../forms/form-reader';
import { NumberField } from '../../forms/number-field';
import { AccountField } from '../../ledger/account-fields';
import { toTyped } from '../../values/typed-number';
import type { Rule } from './rule';

const Create = graphql(
  `
    mutation CreateBankRule($key: String!, $input: CreateBankRuleInput!) {
      createBankRule(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const Update = graphql(
  `
    mutation UpdateBankRule($key: String!, $input: UpdateBankRuleInput!) {
      updateBankRule(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const Delete = graphql(
  `
    mutation DeleteBankRule($key: String!, $input: BankRuleIdInput!) {
      deleteBankRule(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const BankAccountChoices = graphql(`
  query BankAccountChoices {
    bankAccounts(first: 250) {
      nodes {
        id
        name
      }
    }
  }
`);

const DIRECTIONS = [
  ['OUT', 'Money out'],
  ['IN', 'Money in'],
] as const;

/** `of` names the line that it starts from. */
export function NewRuleDialog({ initial, of = '' }: { initial?: Values; of?: string }): ReactNode {
  return (
    <FormDialog
      id={`new-bank-rule:${of}`}
      mutation={Create}
      title="New rule"
      description="A line must meet every condition that is filled in. The rule also applies to the lines that wait."
      submit="Add rule"
      success="Rule added"
      initial={{ direction: 'OUT', isAutomatic: 'on', ...initial }}
      toInput={readRule}
    >
      <RuleFields />
    </FormDialog>
  );
}

export function EditRuleDialog({ rule }: { rule: Rule }): ReactNode {
  return (
    <FormDialog
      id={`edit-bank-rule:${rule.id}`}
      mutation={Update}
      title="Edit rule"
      description="What it has booked stays as it is."
      submit="Save"
      success="Rule saved"
      isShared
      initial={{
        name: rule.name,
        accountCode: rule.account.code,
        direction: rule.direction,
        bankAccountId: rule.bankAccount?.id ?? '',
        text: rule.text ?? '',
        counterparty: rule.counterparty ?? '',
        minimum: rule.minimum ? toTyped(rule.minimum) : '',
        maximum: rule.maximum ? toTyped(rule.maximum) : '',
        isAutomatic: rule.isAutomatic ? 'on' : '',
      }}
      toInput={(read) => ({ ruleId: rule.id, ...read.onlyEdited(readRule(read)) })}
    >
      <RuleFields />
    </FormDialog>
  );
}

export function DeleteRuleDialog({ rule }: { rule: Rule }): ReactNode {
  return (
    <FormDialog
      id={`delete-bank-rule:${rule.id}`}
      mutation={Delete}
      title={`Delete “${rule.name}”`}
      description="What it has booked stays as it is."
      submit="Delete rule"
      success="Rule deleted"
      isDangerous
      toInput={() => ({ ruleId: rule.id })}
    />
  );
}

function RuleFields(): ReactNode {
  const accounts = useData(BankAccountChoices, {}).data?.bankAccounts.nodes ?? [];
  return (
    <>
      <TextField name="name" label="Name" />
      <AccountField name="accountCode" label="Book to" />
      <div className="side-by-side">
        <TextField name="text" label="Text has" />
        <TextField name="counterparty" label="Name or IBAN has" />
      </div>
      <div className="side-by-side">
        <SelectField name="direction" label="Direction" options={DIRECTIONS} />
        <SelectField
          name="bankAccountId"
          label="Bank account"
          options={[['', 'Any'], ...accounts.map(({ id, name }) => [id, name] as const)]}
        />
      </div>
      <div className="side-by-side">
        <NumberField name="minimum" label="At least" isOptional />
        <NumberField name="maximum" label="At most" isOptional />
      </div>
      <CheckboxField name="isAutomatic" label="Book without asking" />
    </>
  );
}

function readRule(read: FormReader): Named<'CreateBankRuleInput'> {
  return {
    name: read.text('name'),
    accountCode: read.choice('accountCode'),
    direction: read.choice('direction') as Named<'BankLineDirection'>,
    bankAccountId: read.optional('bankAccountId'),
    text: read.optional('text'),
    counterparty: read.optional('counterparty'),
    minimum: read.optionalNumber('minimum'),
    maximum: read.optionalNumber('maximum'),
    isAutomatic: read.isChecked('isAutomatic'),
  };
}
