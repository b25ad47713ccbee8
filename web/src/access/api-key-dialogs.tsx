import { type ReactNode, useState } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { DateField, SelectField, TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { NumberField } from '../forms/number-field';
import type { Role } from '../session/session';
import { SecretDialog } from './secret-dialog';

const CreateKey = graphql(
  `
    mutation CreateKey($key: String!, $input: CreateApiKeyInput!) {
      createApiKey(idempotencyKey: $key, input: $input) {
        ...Outcome
        secret
      }
    }
  `,
  [OutcomeFields],
);

const RevokeKey = graphql(
  `
    mutation RevokeKey($key: String!, $input: RevokeApiKeyInput!) {
      revokeApiKey(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export const ROLES: [Role, string][] = [
  ['READER', 'Reader: sees the books'],
  ['WRITER', 'Writer: also invoices, takes payments and posts'],
  ['ADMIN', 'Admin: also people, keys, integrations, settings and periods'],
];

export function NewKeyDialog(): ReactNode {
  const [created, setCreated] = useState<{ secret: string | null }>();
  if (created) return <SecretDialog title="Your new key" secret={created.secret} />;
  return (
    <FormDialog
      id="create-api-key"
      mutation={CreateKey}
      title="New API key"
      description="Give each program a key of its own. People are invited under Settings."
      submit="Create key"
      success="Key created"
      initial={{ role: 'READER' }}
      toInput={(read) => {
        const lastDay = read.optional('expiresAt');
        return {
          name: read.text('name'),
          role: read.choice('role') as Role,
          requestsPerMinute: read.optionalCount('requestsPerMinute'),
          expiresAt: lastDay && new Date(`${lastDay}T23:59:59`).toISOString(),
        };
      }}
      onDone={setCreated}
    >
      <TextField name="name" label="Name" />
      <SelectField name="role" label="Role" options={ROLES} />
      <div className="side-by-side">
        <NumberField name="requestsPerMinute" label="Requests a minute" isOptional />
        <DateField name="expiresAt" label="Last day" isOptional />
      </div>
    </FormDialog>
  );
}

export function RevokeKeyDialog({ apiKey }: { apiKey: { id: string; name: string } }): ReactNode {
  return (
    <FormDialog
      id={`revoke-api-key:${apiKey.id}`}
      mutation={RevokeKey}
      title={`Revoke ${apiKey.name}`}
      description="Whatever uses this key stops working at once. This cannot be undone."
      submit="Revoke key"
      success="Key revoked"
      isDangerous
      toInput={() => ({ apiKeyId: apiKey.id })}
    />
  );
}
