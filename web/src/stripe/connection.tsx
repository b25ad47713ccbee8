import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { SelectField, TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { Actions } from '../ui/actions';
import { Facts } from '../ui/facts';
import { Badge, Callout } from '../ui/states';
import { formatInstant } from '../values/dates';

export const ConnectionFields = graphql(`
  fragment Connection on StripeSettings {
    configured
    livemode
    webhookUrl
    hasApiKey
    apiKeyRefusedAt
  }
`);

const ConfigureStripe = graphql(
  `
    mutation ConfigureStripe($key: String!, $input: ConfigureStripeInput!) {
      configureStripe(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

interface Props {
  settings: ResultOf<typeof ConnectionFields>;
}

export function Connection({ settings }: Props): ReactNode {
  const { configured, livemode, webhookUrl, hasApiKey, apiKeyRefusedAt } = settings;
  const mode = <Badge tone="good">{livemode ? 'Live mode' : 'Test mode'}</Badge>;
  const key = apiKeyRefusedAt ? <Badge tone="bad">Refused</Badge> : <Badge tone="good">Saved</Badge>;
  return (
    <>
      {apiKeyRefusedAt && (
        <Callout tone="bad">
          Stripe has refused the API key since {formatInstant(apiKeyRefusedAt)}. Your customers have no Pay button until
          you enter one that works.
        </Callout>
      )}
      {hasApiKey && !livemode && !apiKeyRefusedAt && (
        <Callout tone="warning">
          In test mode, anyone with an invoice's link can pay it with a test card, and that is booked like real money.
        </Callout>
      )}
      <Facts
        facts={[
          ['Connection', configured ? mode : <Badge>Not connected</Badge>],
          ['API key', configured && (hasApiKey ? key : 'None, so your customers have no Pay button')],
          ['URL to give Stripe', <code>{webhookUrl}</code>],
        ]}
      />
    </>
  );
}

export function ConnectionActions({ settings }: Props): ReactNode {
  return (
    <Actions
      actions={[
        {
          name: 'connect',
          label: settings.configured ? 'Change connection' : 'Connect Stripe',
          button: 'primary',
          dialog: <ConnectDialog settings={settings} />,
        },
        {
          name: 'remove-key',
          label: 'Remove API key',
          isOffered: settings.hasApiKey,
          dialog: <RemoveKeyDialog settings={settings} />,
        },
      ]}
    />
  );
}

function ConnectDialog({ settings: { configured, livemode, hasApiKey } }: Props): ReactNode {
  const kept = 'Leave it empty to keep the saved one.';
  return (
    <FormDialog
      id="configure-stripe"
      mutation={ConfigureStripe}
      title="Connect Stripe"
      description="In Stripe, add a webhook endpoint with this page's URL, and paste its signing secret here. With an API key too, your customers get a Pay button."
      submit="Save"
      success="Stripe connected"
      initial={configured ? { livemode: livemode ? 'live' : 'test' } : undefined}
      toInput={(read) => ({
        signingSecret: configured ? (read.optional('signingSecret') ?? undefined) : read.text('signingSecret'),
        apiKey: read.optional('apiKey') ?? undefined,
        livemode: read.choice('livemode') === 'live',
      })}
    >
      <TextField
        name="signingSecret"
        label="Signing secret"
        type="password"
        hint={configured ? kept : 'It starts with whsec_.'}
        isOptional={configured}
      />
      <TextField
        name="apiKey"
        label="API key"
        type="password"
        hint={
          hasApiKey
            ? kept
            : 'A restricted key, which starts with rk_. Let it write Checkout Sessions and read PaymentIntents.'
        }
        isOptional
      />
      <SelectField
        name="livemode"
        label="Mode"
        options={[
          ['test', 'Test mode'],
          ['live', 'Live mode'],
        ]}
      />
    </FormDialog>
  );
}

function RemoveKeyDialog({ settings: { livemode } }: Props): ReactNode {
  return (
    <FormDialog
      id="remove-stripe-key"
      mutation={ConfigureStripe}
      title="Remove the API key"
      description="Your customers lose the Pay button, and Stripe is no longer asked for anything. A checkout that is open can be paid for up to a day, and Stripe's events are still booked."
      submit="Remove"
      success="API key removed"
      isDangerous
      toInput={() => ({ apiKey: null, livemode: livemode === true })}
    />
  );
}
