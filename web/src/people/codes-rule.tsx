import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { FormDialog } from '../forms/form-dialog';
import { Actions } from '../ui/actions';
import { Section } from '../ui/page';

const RequireCodes = graphql(
  `
    mutation RequireCodes($key: String!, $input: RequireCodesInput!) {
      requireCodes(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function CodesRule({ isRequired }: { isRequired: boolean }): ReactNode {
  const actions = [true, false].map((required) => ({
    name: required ? 'require-codes' : 'waive-codes',
    label: required ? 'Require codes' : 'Stop requiring codes',
    role: 'ADMIN' as const,
    button: 'plain' as const,
    isOffered: required !== isRequired,
    dialog: <RequireCodesDialog required={required} />,
  }));
  return (
    <Section title="One-time codes" isCard actions={<Actions actions={actions} />}>
      <p>
        {isRequired
          ? 'Everyone must give a code from an authenticator app to sign in.'
          : 'Each person chooses whether to give a code from an authenticator app to sign in.'}
      </p>
    </Section>
  );
}

function RequireCodesDialog({ required }: { required: boolean }): ReactNode {
  const title = required ? 'Require codes' : 'Stop requiring codes';
  return (
    <FormDialog
      id={`require-codes:${String(required)}`}
      mutation={RequireCodes}
      title={title}
      description={
        required
          ? 'Anyone without them, you included, must set them up before they see the books again. API keys need none.'
          : 'Those who have codes keep them, and may turn them off.'
      }
      submit={title}
      success={required ? 'Codes are required' : 'Codes are optional'}
      toInput={() => ({ required })}
    />
  );
}
