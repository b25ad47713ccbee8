import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { requestAuth } from '../api/request';
import type { Values } from '../commands/command';
import { EmailField } from '../forms/credential-fields';
import { DirectForm } from '../forms/direct-form';
import { useAuthState } from '../session/auth-state';
import { Gate } from '../session/gate';
import { Callout, Loaded } from '../ui/states';

export function ForgotPasswordPage(): ReactNode {
  return (
    <Gate title="Reset your password">
      <Loaded query={useAuthState()}>
        {({ canEmail }) =>
          canEmail ? (
            <RequestForm />
          ) : (
            <p>
              This server sends no email. Ask whoever runs it for a link, which{' '}
              <code>quittance user reset-password</code> prints.
            </p>
          )
        }
      </Loaded>
      <footer>
        <Link to="/">Back to sign in</Link>
      </footer>
    </Gate>
  );
}

function RequestForm(): ReactNode {
  const [sentTo, setSentTo] = useState<string>();

  async function send({ email }: Values): Promise<void> {
    await requestAuth('request-reset', { email });
    setSentTo(email);
  }

  if (sentTo) {
    return <Callout tone="good">If {sentTo} has an account, a link is on its way. It works once, for an hour.</Callout>;
  }
  return (
    <DirectForm title="Reset your password" submit="Email me a link" send={send}>
      <EmailField autoFocus />
    </DirectForm>
  );
}
