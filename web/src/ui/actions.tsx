import * as Menu from '@radix-ui/react-dropdown-menu';
import { Ellipsis } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { type Role, useSession } from '../session/session';
import { useUrlState } from './url-state';

/** Something that can be done in a dialog. The dialog is in the URL, so a reload comes back to it. */
export interface Action {
  /** Unique on its page. */
  name: string;
  label: string;
  dialog: ReactNode;
  /** Left out: WRITER. */
  role?: Role;
  /** False hides the button but not an open dialog, which may still be waiting for its answer. */
  isOffered?: boolean;
  /** Left out: it is in the menu. */
  button?: 'primary' | 'plain';
}

/** The buttons and the menu for the actions that the caller's role allows, and the dialog that is open. */
export function Actions({ actions, label = 'More actions' }: { actions: Action[]; label?: string }): ReactNode {
  const { can } = useSession();
  const [{ action: open }, setUrl] = useUrlState();
  const allowed = actions.filter(({ role = 'WRITER' }) => can(role));
  const offered = allowed.filter(({ isOffered = true }) => isOffered);
  const inMenu = offered.filter(({ button }) => !button);
  return (
    <>
      {offered.map(
        ({ name, label, button }) =>
          button && (
            <button key={name} type="button" className={`button ${button}`} onClick={() => setUrl({ action: name })}>
              {label}
            </button>
          ),
      )}
      {inMenu.length > 0 && (
        <Menu.Root modal={false}>
          <Menu.Trigger className="button icon" aria-label={label}>
            <Ellipsis />
          </Menu.Trigger>
          <Menu.Portal>
            <Menu.Content className="menu" align="end" sideOffset={6} collisionPadding={12}>
              {inMenu.map(({ name, label }) => (
                <Menu.Item key={name} onSelect={() => setUrl({ action: name })}>
                  {label}
                </Menu.Item>
              ))}
            </Menu.Content>
          </Menu.Portal>
        </Menu.Root>
      )}
      {allowed.map(({ name, dialog }) => name === open && <Fragment key={name}>{dialog}</Fragment>)}
    </>
  );
}

export function useCloseDialog(): () => void {
  const [, setUrl] = useUrlState();
  return () => setUrl({ action: null });
}
