import { type ReactNode, useState } from 'react';
import { ROLES } from '../access/api-key-dialogs';
import { graphql, OutcomeFields } from '../api/graphql';
import { SelectField, TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { useAuthState } from '../session/auth-state';
import type { Role } from '../session/session';
import { useCloseDialog } from '../ui/actions';
import { CopyButton } from '../ui/copy-button';
import { Dialog, DialogButtons } from '../ui/dialog';
import { Callout } from '../ui/states';
import type { Person } from './person';

const InviteUser = graphql(
  `
    mutation InviteUser($key: String!, $input: InviteUserInput!) {
      inviteUser(idempotencyKey: $key, input: $input) {
        ...Outcome
        invitationUrl
      }
    }
  `,
  [OutcomeFields],
);

/** With `person`, it invites them again. */
export function InviteDialog({ person }: { person?: Person }): ReactNode {
  const canEmail = useAuthState().data?.canEmail;
  const [invited, setInvited] = useState<{ invitationUrl: string | null }>();
  if (invited) return <LinkDialog url={invited.invitationUrl} isEmailed={canEmail} />;
  return (
    <FormDialog
      id={`invite-user:${person?.id ?? 'new'}`}
      mutation={InviteUser}
      title={person ? `Invite ${person.email} again` : 'Invite someone'}
      description={
        person
          ? 'They get a new link, and any earlier one stops working.'
          : 'They get a link, and choose their own password.'
      }
      submit="Invite"
      success="Invitation made"
      initial={{ role: person?.role ?? 'READER' }}
      toInput={(read) => ({ email: person?.email ?? read.text('email'), role: read.choice('role') as Role })}
      onDone={setInvited}
    >
      {!person && <TextField name="email" label="Email" type="email" />}
      <SelectField name="role" label="Role" options={ROLES} />
    </FormDialog>
  );
}

/** `url` is null if the answer was a replay, which cannot repeat a link that is stored only as a hash. */
function LinkDialog({ url, isEmailed }: { url: string | null; isEmailed?: boolean }): ReactNode {
  const close = useCloseDialog();
  const delivery = isEmailed ? 'It is on its way by email too.' : 'This server sends no email, so pass it on yourself.';
  return (
    <Dialog title="Their link" description={`It works once, for seven days, and is shown only now. ${delivery}`}>
      {url ? (
        <input className="secret" readOnly aria-label="Link" value={url} onFocus={({ target }) => target.select()} />
      ) : (
        <Callout tone="warning">
          They are invited, but the reply with the link was lost. “Invite again” makes another.
        </Callout>
      )}
      <DialogButtons>
        {url && <CopyButton label="Copy link" text={url} />}
        <button type="button" className="button primary" onClick={(event) => event.detail < 2 && close()}>
          Done
        </button>
      </DialogButtons>
    </Dialog>
  );
}
