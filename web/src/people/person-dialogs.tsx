import { ROLES } from '../access/api-key-dialogs';
import { graphql, OutcomeFields } from '../api/graphql';
import { SelectField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import type { Role } from '../session/session';
import type { Action } from '../ui/actions';
import { InviteDialog } from './invite-dialog';
import { nameOf, type Person } from './person';

const ChangeUserRole = graphql(
  `
    mutation ChangeUserRole($key: String!, $input: ChangeUserRoleInput!) {
      changeUserRole(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const EndUserSessions = graphql(
  `
    mutation EndUserSessions($key: String!, $input: EndUserSessionsInput!) {
      endUserSessions(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const ResetCodes = graphql(
  `
    mutation ResetCodes($key: String!, $input: ResetCodesInput!) {
      resetCodes(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const RemoveUser = graphql(
  `
    mutation RemoveUser($key: String!, $input: RemoveUserInput!) {
      removeUser(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function personActions(person: Person, isMe: boolean): Action[] {
  const { id: userId, status, hasCodes } = person;
  const name = nameOf(person);
  const toInput = (): { userId: string } => ({ userId });
  const changeRole = (
    <FormDialog
      id={`change-role:${userId}`}
      mutation={ChangeUserRole}
      title={`Change the role of ${name}`}
      description="It holds at once, wherever they are signed in."
      submit="Change role"
      success="Role changed"
      initial={{ role: person.role }}
      toInput={(read) => ({ userId, role: read.choice('role') as Role })}
    >
      <SelectField name="role" label="Role" options={ROLES} />
    </FormDialog>
  );
  const endSessions = (
    <FormDialog
      id={`end-sessions:${userId}`}
      mutation={EndUserSessions}
      title={`Sign ${name} out everywhere`}
      description="They can sign in again."
      submit="Sign them out"
      success="Sessions ended"
      toInput={toInput}
    />
  );
  const resetCodes = (
    <FormDialog
      id={`reset-codes:${userId}`}
      mutation={ResetCodes}
      title={`Reset the codes of ${name}`}
      description="For someone who has lost their phone and their recovery codes. They are signed out, and need no code to sign in again, so make sure that it is they who asked."
      submit="Reset codes"
      success="Codes reset"
      isDangerous
      toInput={toInput}
    />
  );
  const remove = (
    <FormDialog
      id={`remove-user:${userId}`}
      mutation={RemoveUser}
      title={`Remove ${name}`}
      description="They are signed out at once, and their links stop working. The audit log keeps their name. API keys that they made go on working."
      submit="Remove"
      success="Removed"
      isDangerous
      toInput={toInput}
    />
  );

  const isOther = status === 'ACTIVE' && !isMe;
  return [
    { name: 'invite', label: 'Invite again', isOffered: status !== 'ACTIVE', dialog: <InviteDialog person={person} /> },
    { name: 'role', label: 'Change role', isOffered: status !== 'REMOVED', dialog: changeRole },
    { name: 'end-sessions', label: 'Sign out everywhere', isOffered: isOther, dialog: endSessions },
    { name: 'reset-codes', label: 'Reset codes', isOffered: isOther && hasCodes, dialog: resetCodes },
    { name: 'remove', label: 'Remove', isOffered: status !== 'REMOVED', dialog: remove },
  ].map((action) => ({ ...action, name: `${action.name}-${userId}`, role: 'ADMIN' }));
}
