import { type ComponentProps, type ReactNode, useEffect } from 'react';

const ALSO: Partial<Record<string, string>> = { ArrowDown: 'J', ArrowUp: 'K', Enter: '1' };
const TYPING = 'input, textarea, select';
/** These have a use of their own for Enter. */
const CONTROL = 'a, button, summary';

/** A button that one key presses, on a page that calls `useKeyButtons`. */
export function KeyButton({
  shortcut,
  children,
  ...button
}: ComponentProps<'button'> & { shortcut: string }): ReactNode {
  return (
    <button type="button" className="button" aria-keyshortcuts={shortcut} {...button}>
      {children} <kbd aria-hidden>{shortcut}</kbd>
    </button>
  );
}

export function useKeyButtons(): void {
  useEffect(() => {
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  }, []);
}

function press(event: KeyboardEvent): void {
  const { key, target, ctrlKey, metaKey, altKey, repeat } = event;
  if (ctrlKey || metaKey || altKey || event.defaultPrevented || document.querySelector('[role=dialog], [role=menu]'))
    return;
  if (target instanceof Element && (target.matches(TYPING) || (key === 'Enter' && target.matches(CONTROL)))) return;
  const shortcut = ALSO[key] ?? key.toUpperCase();
  const button = document.querySelector<HTMLElement>(`.matching [aria-keyshortcuts="${CSS.escape(shortcut)}"]`);
  if (!button) return;
  event.preventDefault();
  // A key that is held down may move through the lines, but must not book them.
  if (!repeat || shortcut === 'J' || shortcut === 'K') button.click();
}
