import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { requestAuth } from '../api/request';
import type { Values } from '../commands/command';
import { WhosePassword } from '../forms/credential-fields';
import { DirectForm } from '../forms/direct-form';
import { RecoveryCodes } from '../session/recovery-codes';
import { useSession } from '../session/session';
import { useCloseDialog } from '../ui/actions';
import { CloseButton, Dialog, DialogButtons } from '../ui/dialog';

interface AccountDialogProps {
  title: string;
  description: string;
  submit: string;
  /** Under /auth. It is sent the form's values, of which some may be only `initial`. */
  route: string;
  initial?: Values;
  /** For a change that the page does not show. */
  success?: string;
  isDangerous?: boolean;
  children?: ReactNode;
}

/** A change to one's own account. */
export function AccountDialog({ description, route, success, children, ...form }: AccountDialogProps): ReactNode {
  const { credentials, me } = useSession();
  const queries = useQueryClient();
  const close = useCloseDialog();
  const [reply, setReply] = useState<{ recoveryCodes?: string[] }>();

  async function send(values: Values): Promise<void> {
    const answer = await requestAuth<{ recoveryCodes?: string[] }>(route, values, credentials).finally(
      // After a refusal too: if the session has ended, this leads to the sign-in.
      () => void queries.invalidateQueries(),
    );
    if (success ?? answer.recoveryCodes) setReply(answer);
    else close();
  }

  if (reply?.recoveryCodes) return <RecoveryCodesDialog codes={reply.recoveryCodes} />;
  if (reply && success) {
    return (
      <Dialog key="done" title={form.title} description={success} onClose={close}>
        <DialogButtons>
          <CloseButton />
        </DialogButtons>
      </Dialog>
    );
  }
  return (
    <Dialog title={form.title} description={description} onClose={close}>
      <DirectForm {...form} send={send} secondary={<CloseButton />}>
        <WhosePassword email={me?.email} />
        {children}
      </DirectForm>
    </Dialog>
  );
}

export function RecoveryCodesDialog({ codes }: { codes: string[] }): ReactNode {
  return (
    <Dialog title="Your recovery codes" description="Any earlier ones no longer work.">
      <RecoveryCodes codes={codes} onSaved={useCloseDialog()} />
    </Dialog>
  );
}
