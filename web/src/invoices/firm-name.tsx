import type { ReactNode } from 'react';
import { PLACEHOLDER_NAME } from '../../../src/platform/values/placeholder-name';
import { graphql, OutcomeFields } from '../api/graphql';
import { TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import type { FormReader } from '../forms/form-reader';
import { useSession } from '../session/session';
import { useCloseDialog } from '../ui/actions';
import { CloseButton, Dialog } from '../ui/dialog';

export const NameFirm = graphql(
  `
    mutation NameFirm($key: String!, $input: UpdateTenantInput!) {
      updateTenant(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function useHasOwnName(): boolean {
  return useSession().tenant.name !== PLACEHOLDER_NAME;
}

export function readFirmName(read: FormReader): string {
  const name = read.text('name');
  return name === PLACEHOLDER_NAME ? read.refuse('name', 'Enter the name that your customers know you by.') : name;
}

/** Stands in for a form that sends invoices until the firm has a name, since a sent invoice keeps its seller for good. */
export function OnceNamed({ onClose, children }: { onClose?: () => void; children: ReactNode }): ReactNode {
  const { can } = useSession();
  const leaveUrl = useCloseDialog();
  const close = onClose ?? leaveUrl;
  if (useHasOwnName()) return children;

  const title = 'First, name your firm';
  const reason = `An invoice cannot be changed once it is sent, and would be from “${PLACEHOLDER_NAME}”.`;
  if (!can('ADMIN')) {
    return (
      <Dialog title={title} description={`${reason} Ask an admin to enter the name in the settings.`} onClose={close}>
        <CloseButton onClose={close} />
      </Dialog>
    );
  }
  return (
    <FormDialog
      id="name-firm-to-send"
      mutation={NameFirm}
      title={title}
      description={reason}
      submit="Save and continue"
      success="Name saved"
      toInput={(read) => ({ name: readFirmName(read) })}
      // It stays open, and becomes the dialog that was asked for.
      onDone={undefined}
      onClose={close}
    >
      <TextField name="name" label="Your firm’s name" />
    </FormDialog>
  );
}
