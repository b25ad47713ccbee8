import type { ReactNode } from 'react';
import { Callout, Spinner } from '../ui/states';
import { useForm } from './form-context';

/** Holds a form's fields, and locks them while it is not editable. */
export function Fields({ children }: { children: ReactNode }): ReactNode {
  const { status } = useForm();
  return (
    <fieldset className="fields" disabled={status !== 'editable'}>
      {children}
    </fieldset>
  );
}

interface SubmitProps {
  children: ReactNode;
  isDangerous?: boolean;
  /** Another way out, such as Cancel. It is withheld once the form is sent, since it could not take that back. */
  secondary?: ReactNode;
}

/** The button that sends a form, under whatever there is to say about its last attempt. */
export function Submit({ children, isDangerous, secondary }: SubmitProps): ReactNode {
  const { status, doubt, otherProblems } = useForm();
  return (
    <div className="submit">
      {otherProblems.length > 0 && <Callout tone="bad">{otherProblems.join(' ')}</Callout>}
      {status === 'checking' && (
        <Callout tone="warning">
          <strong>Checking whether this went through.</strong> {doubt} The same request is sent until it is answered,
          and cannot take effect twice. You may reload this page.
        </Callout>
      )}
      <div className="buttons">
        {status === 'editable' && secondary}
        <button
          type="submit"
          className={`button ${isDangerous ? 'danger' : 'primary'}`}
          // Not `disabled`, which would drop the keyboard's focus.
          aria-disabled={status !== 'editable'}
          // The second half of a double click may land on a form that has only just appeared.
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          {(status === 'sending' || status === 'checking') && <Spinner />}
          {status === 'checking' ? 'Checking…' : children}
        </button>
      </div>
    </div>
  );
}
