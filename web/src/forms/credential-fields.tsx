// Each says what it holds by `autocomplete`, so that password managers fill and save the right thing.
import { Eye, EyeOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Field } from './fields';

interface CredentialProps {
  name?: string;
  label?: string;
  hint?: string;
  autoFocus?: boolean;
}

export function EmailField({ autoFocus, isFixed }: CredentialProps & { isFixed?: boolean }): ReactNode {
  return (
    <Field name="email" label="Email">
      {(control) => (
        <input type="email" autoComplete="username" autoFocus={autoFocus} readOnly={isFixed} {...control} />
      )}
    </Field>
  );
}

export function NameField({ autoFocus }: CredentialProps): ReactNode {
  return (
    <Field name="name" label="Your name">
      {(control) => <input autoComplete="name" autoFocus={autoFocus} {...control} />}
    </Field>
  );
}

export function PasswordField(props: CredentialProps & { isNew?: boolean }): ReactNode {
  const { name = 'password', label = 'Password', autoFocus, isNew } = props;
  const [isShown, setIsShown] = useState(false);
  return (
    <Field
      name={name}
      label={label}
      hint={isNew ? 'At least 12 characters. A few unrelated words do well.' : undefined}
    >
      {(control) => (
        <div className="password">
          <input
            type={isShown ? 'text' : 'password'}
            autoComplete={isNew ? 'new-password' : 'current-password'}
            autoCapitalize="none"
            spellCheck={false}
            autoFocus={autoFocus}
            {...control}
          />
          <button
            type="button"
            className="button quiet"
            aria-label={`Show ${label.toLowerCase()}`}
            aria-pressed={isShown}
            onClick={() => setIsShown(!isShown)}
          >
            {isShown ? <EyeOff /> : <Eye />}
          </button>
        </div>
      )}
    </Field>
  );
}

/** A phone shows digits alone unless a recovery code, which has letters, would do too. */
export function CodeField({ autoFocus, isDigitsOnly }: CredentialProps & { isDigitsOnly?: boolean }): ReactNode {
  const hint = `The six digits in your authenticator app${isDigitsOnly ? '' : ', or a recovery code'}.`;
  return (
    <Field name="code" label="Code" hint={hint}>
      {(control) => (
        <input
          autoComplete="one-time-code"
          inputMode={isDigitsOnly ? 'numeric' : 'text'}
          autoCapitalize="none"
          spellCheck={false}
          autoFocus={autoFocus}
          {...control}
        />
      )}
    </Field>
  );
}

/** Tells a password manager whose password a form asks for. */
export function WhosePassword({ email }: { email?: string }): ReactNode {
  return <input type="email" autoComplete="username" value={email ?? ''} readOnly hidden />;
}
