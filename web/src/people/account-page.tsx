import type { ReactNode } from 'react';
import { NameField, PasswordField } from '../forms/credential-fields';
import { useSession } from '../session/session';
import { type Action, Actions } from '../ui/actions';
import { Facts } from '../ui/facts';
import { Page, Section } from '../ui/page';
import { Empty } from '../ui/states';
import { inWords } from '../values/words';
import { AccountDialog } from './account-dialog';
import { CodesSection } from './codes-section';
import { SessionsSection } from './sessions-section';

const CHANGE_PASSWORD = (
  <AccountDialog
    title="Change password"
    description="This signs you out everywhere else."
    submit="Change password"
    route="change-password"
    success="Your password is changed, and your other sessions have ended."
  >
    <PasswordField name="currentPassword" label="Current password" />
    <PasswordField label="New password" isNew />
  </AccountDialog>
);

export function AccountPage(): ReactNode {
  const { me, tenant } = useSession();
  if (!me) {
    return (
      <Page title="My account">
        <Empty title="An API key has no account">Sign in with your email to see yours.</Empty>
      </Page>
    );
  }

  const changeName = (
    <AccountDialog
      title="Change name"
      description="The audit log shows it beside all that you have done."
      submit="Save"
      route="change-name"
      initial={{ name: me.name ?? '' }}
    >
      <NameField />
    </AccountDialog>
  );
  const actions: Action[] = [
    { name: 'name', label: 'Change name', role: 'READER', button: 'plain', dialog: changeName },
    {
      name: 'password',
      label: 'Change password',
      role: 'READER',
      button: 'plain',
      isOffered: me.hasPassword,
      dialog: CHANGE_PASSWORD,
    },
  ];
  return (
    <Page title="My account" subtitle={`At ${tenant.name}`}>
      <div className="stack narrow">
        <Section title="Details" isCard actions={<Actions actions={actions} />}>
          <Facts
            facts={[
              ['Name', me.name],
              ['Email', me.email],
              ['Role', inWords(me.role)],
              ['Password', !me.hasPassword && 'None: you sign in through your firm’s provider.'],
            ]}
          />
        </Section>
        <CodesSection />
        <SessionsSection />
      </div>
    </Page>
  );
}
