import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { CodeField, PasswordField } from '../forms/credential-fields';
import { type CodesState, useAuthState } from '../session/auth-state';
import { Enrolment } from '../session/enrolment';
import { useSession } from '../session/session';
import { type Action, Actions, useCloseDialog } from '../ui/actions';
import { CloseButton, Dialog } from '../ui/dialog';
import { Section } from '../ui/page';
import { Badge, Loaded } from '../ui/states';
import { counted } from '../values/words';
import { AccountDialog, RecoveryCodesDialog } from './account-dialog';

export function CodesSection(): ReactNode {
  const query = useAuthState();
  const codes = query.data?.codes;
  return (
    <Section title="One-time codes" isCard actions={codes && <Actions actions={actionsFor(codes)} />}>
      <Loaded query={query}>
        {() =>
          codes && (
            <p>
              <Badge tone={codes.enabled ? 'good' : 'neutral'}>{codes.enabled ? 'On' : 'Off'}</Badge> {describe(codes)}
            </p>
          )
        }
      </Loaded>
    </Section>
  );
}

function describe({ enabled, available, required, recoveryCodesLeft }: CodesState): string {
  if (enabled)
    return `You have ${counted(recoveryCodesLeft, 'recovery code')} left.${required ? ' Your firm requires codes.' : ''}`;
  if (!available) return 'This server cannot keep codes until its operator sets QUITTANCE_SECRET_KEY.';
  return 'With a code from an app at each sign-in, your password alone opens nothing.';
}

function actionsFor(codes: CodesState): Action[] {
  const proof = (
    <>
      <CodeField />
      {codes.needsPassword && <PasswordField />}
    </>
  );
  const renew = (
    <AccountDialog
      title="New recovery codes"
      description="Your present ones will stop working."
      submit="Make new codes"
      route="codes/renew"
    >
      {proof}
    </AccountDialog>
  );
  const turnOff = (
    <AccountDialog
      title="Turn codes off"
      description="You will no longer be asked for one when you sign in."
      submit="Turn off"
      route="codes/turn-off"
      isDangerous
    >
      {proof}
    </AccountDialog>
  );
  const move = (
    <AccountDialog
      title="Move to another app"
      description="Your present codes and recovery codes will stop working, and you set up new ones next."
      submit="Continue"
      route="codes/turn-off"
    >
      {proof}
    </AccountDialog>
  );
  const { enabled, available, required } = codes;
  return [
    { name: 'enrol', label: 'Set up codes', isOffered: available && !enabled, dialog: <EnrolDialog codes={codes} /> },
    { name: 'renew-codes', label: 'New recovery codes', isOffered: enabled, dialog: renew },
    { name: 'end-codes', label: 'Turn off', isOffered: enabled && !required, dialog: turnOff },
    { name: 'move-codes', label: 'Move to another app', isOffered: enabled && required, dialog: move },
  ].map((action) => ({ ...action, role: 'READER', button: 'plain' }));
}

function EnrolDialog({ codes }: { codes: CodesState }): ReactNode {
  const { credentials, me } = useSession();
  const queries = useQueryClient();
  const close = useCloseDialog();
  const [recoveryCodes, setRecoveryCodes] = useState<string[]>();

  function onEnrolled(given: string[]): void {
    setRecoveryCodes(given);
    void queries.invalidateQueries();
  }

  if (recoveryCodes) return <RecoveryCodesDialog codes={recoveryCodes} />;
  return (
    <Dialog title="Set up one-time codes" description="This signs you out everywhere else." onClose={close}>
      <Enrolment
        codes={codes}
        credentials={credentials}
        email={me?.email}
        secondary={<CloseButton />}
        onEnrolled={onEnrolled}
      />
    </Dialog>
  );
}
