import type { ReactNode } from 'react';
import { useCloseDialog } from '../ui/actions';
import { Dialog, DialogButtons } from '../ui/dialog';
import { Callout } from '../ui/states';

interface SecretDialogProps {
  title: string;
  /** Null if the answer was a replay, which cannot repeat a secret that is stored only as a hash. */
  secret: string | null;
}

export function SecretDialog({ title, secret }: SecretDialogProps): ReactNode {
  const close = useCloseDialog();
  return (
    <Dialog title={title} description="A secret is shown only once. Copy it now and keep it somewhere safe.">
      {secret ? (
        <input
          className="secret"
          readOnly
          aria-label="Secret"
          value={secret}
          onFocus={({ target }) => target.select()}
        />
      ) : (
        <Callout tone="warning">
          The key was made, but the reply with its secret was lost. Revoke it and make another.
        </Callout>
      )}
      <DialogButtons>
        <button type="button" className="button primary" onClick={(event) => event.detail < 2 && close()}>
          Done
        </button>
      </DialogButtons>
    </Dialog>
  );
}
