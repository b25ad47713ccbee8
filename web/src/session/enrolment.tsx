import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { type Credentials, requestAuth } from '../api/request';
import { CodeField, PasswordField, WhosePassword } from '../forms/credential-fields';
import { DirectForm } from '../forms/direct-form';
import { CopyButton } from '../ui/copy-button';
import { QrCode } from '../ui/qr-code';
import { Loaded } from '../ui/states';
import type { CodesState } from './auth-state';
import { Gate } from './gate';
import { RecoveryCodes } from './recovery-codes';

interface EnrolmentProps {
  codes: CodesState;
  credentials?: Credentials;
  email?: string;
  secondary?: ReactNode;
  onEnrolled: (recoveryCodes: string[]) => void;
}

/** Gives an authenticator app its secret, and takes a first code from it. */
export function Enrolment({ codes, credentials, email, secondary, onEnrolled }: EnrolmentProps): ReactNode {
  const begun = useQuery({
    queryKey: ['enrolment'],
    queryFn: () => requestAuth<{ secret: string; uri: string }>('codes/begin', {}, credentials),
    // To ask again would replace the secret that the app has just scanned.
    staleTime: 'static',
    gcTime: 0,
  });

  async function confirm(values: object): Promise<void> {
    onEnrolled((await requestAuth<{ recoveryCodes: string[] }>('codes/confirm', values, credentials)).recoveryCodes);
  }

  return (
    <Loaded query={begun}>
      {({ secret, uri }) => (
        <DirectForm title="Set up one-time codes" submit="Turn codes on" send={confirm} secondary={secondary}>
          <div className="enrolment">
            <QrCode text={uri} label="QR code for your authenticator app" />
            <div>
              <p>Scan this with an authenticator app or a password manager, or give it this key:</p>
              <code>{secret.replace(/.{4}(?=.)/g, '$& ')}</code>
              <CopyButton label="Copy key" text={secret} />
            </div>
          </div>
          <CodeField isDigitsOnly autoFocus />
          {email && <WhosePassword email={email} />}
          {codes.needsPassword && <PasswordField />}
        </DirectForm>
      )}
    </Loaded>
  );
}

interface ForcedEnrolmentProps {
  codes: CodesState;
  onDone: () => Promise<void>;
  onSignOut: () => Promise<void>;
}

export function ForcedEnrolment({ codes, onDone, onSignOut }: ForcedEnrolmentProps): ReactNode {
  const [recoveryCodes, setRecoveryCodes] = useState<string[]>();
  if (recoveryCodes) {
    return (
      <Gate title="Your recovery codes">
        <RecoveryCodes codes={recoveryCodes} onSaved={onDone} />
      </Gate>
    );
  }
  return (
    <Gate title="Set up one-time codes">
      <p>Your firm asks everyone for a code from an app at each sign-in.</p>
      <Enrolment codes={codes} onEnrolled={setRecoveryCodes} />
      <footer>
        <button type="button" className="link" onClick={() => void onSignOut()}>
          Sign out
        </button>
      </footer>
    </Gate>
  );
}
