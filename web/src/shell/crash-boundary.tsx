import { Component, type ReactNode } from 'react';
import { Callout } from '../ui/states';

/** Keeps the navigation and the outbox alive when a view throws, as when an upgrade has removed a script it needs. */
export class CrashBoundary extends Component<{ children: ReactNode }> {
  override state = { hasCrashed: false };

  static getDerivedStateFromError(): { hasCrashed: boolean } {
    return { hasCrashed: true };
  }

  override render(): ReactNode {
    if (!this.state.hasCrashed) return this.props.children;
    return (
      <Callout tone="bad">
        <strong>This view could not be shown.</strong> Reload the page to try again.
      </Callout>
    );
  }
}
