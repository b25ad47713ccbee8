import * as Radix from '@radix-ui/react-dialog';
import { type ReactNode, useState } from 'react';
import { useCloseDialog } from './actions';

interface DialogProps {
  title: string;
  description: string;
  /** Left out: Escape does not close it. */
  onClose?: () => void;
  children: ReactNode;
}

export function Dialog({ title, description, onClose, children }: DialogProps): ReactNode {
  // The URL opens a dialog, so Radix has no trigger to give the focus back to.
  const [opener] = useState(document.activeElement);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        {/* Radix's own overlay writes a style element, which the Content-Security-Policy forbids. */}
        <div className="overlay">
          <Radix.Content
            className="dialog"
            // A stray click must not discard what was typed.
            onInteractOutside={(event) => event.preventDefault()}
            // Nor must the Escape that closes a picker's list.
            onEscapeKeyDown={(event) => document.activeElement?.ariaExpanded === 'true' && event.preventDefault()}
            // What the dialog did may have removed the button that opened it.
            onCloseAutoFocus={() => focus(opener?.isConnected ? opener : document.querySelector('main'))}
          >
            <header>
              <Radix.Title>{title}</Radix.Title>
              <Radix.Description>{description}</Radix.Description>
            </header>
            {children}
          </Radix.Content>
        </div>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** The foot of a dialog that has no form to send. */
export function DialogButtons({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="submit">
      <div className="buttons">{children}</div>
    </div>
  );
}

/** Without `onClose`, it closes the dialog that the URL has open. */
export function CloseButton({ onClose }: { onClose?: () => void }): ReactNode {
  const leaveUrl = useCloseDialog();
  return (
    <button type="button" className="button" onClick={onClose ?? leaveUrl}>
      Close
    </button>
  );
}

function focus(element: Element | null): void {
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}
