import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { EmailField, NameField, PasswordField } from '../forms/credential-fields';
import { DirectForm } from '../forms/direct-form';
import { useAuthState } from '../session/auth-state';
import { ProviderButton } from '../session/provider-button';
import { OpenedLink } from './opened-link';

interface LinkFacts {
  kind: 'INVITATION' | 'RESET';
  email: string;
  tenant: { name: string };
}

export function InvitationPage(): ReactNode {
  const provider = useAuthState().data?.provider;
  return (
    <OpenedLink<LinkFacts>
      title="Accept your invitation"
      route="link"
      fits={({ kind }) => kind === 'INVITATION'}
      advice="Ask an admin to invite you again."
    >
      {({ email, tenant }, use) => (
        <>
          <p>
            You are invited to the books of <strong>{tenant.name}</strong>.
          </p>
          <DirectForm
            title="Accept your invitation"
            submit="Join"
            initial={{ email }}
            send={({ name, password }) => use('accept-invitation', { name, password })}
          >
            <NameField autoFocus />
            <EmailField isFixed />
            <PasswordField isNew />
          </DirectForm>
          <ProviderButton provider={provider} />
        </>
      )}
    </OpenedLink>
  );
}

export function ResetPasswordPage(): ReactNode {
  const advice = <Link to="/forgot-password">Ask for a new one.</Link>;
  return (
    <OpenedLink<LinkFacts>
      title="Choose a new password"
      route="link"
      fits={({ kind }) => kind === 'RESET'}
      advice={advice}
    >
      {({ email, tenant }, use) => (
        <>
          <p>
            It is for the books of <strong>{tenant.name}</strong>, and signs you out of them everywhere else.
          </p>
          <DirectForm
            title="Choose a new password"
            submit="Set password"
            initial={{ email }}
            send={({ password }) => use('reset-password', { password })}
          >
            <EmailField isFixed />
            <PasswordField label="New password" isNew autoFocus />
          </DirectForm>
        </>
      )}
    </OpenedLink>
  );
}
