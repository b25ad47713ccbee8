import type { ResultOf } from 'gql.tada';
import { print } from 'graphql';
import { type ReactNode, useActionState, useState } from 'react';
import { graphql } from '../api/graphql';
import { request, withKey } from '../api/request';
import logo from '../shell/logo.svg';
import { Spinner } from '../ui/states';

const KeyCheck = graphql(`
  query KeyCheck {
    viewer {
      customer {
        id
      }
    }
  }
`);

interface SignInProps {
  /** Why the last session ended, unless it was asked to. */
  reason?: string;
  onSignIn: (apiKey: string) => void;
}

export function SignIn({ reason, onSignIn }: SignInProps): ReactNode {
  const [typed, setTyped] = useState('');
  const [problem, submit, isChecking] = useActionState(async () => {
    // People paste the whole header, or the quotes around the key.
    const apiKey = typed.replace(/^.*bearer\s/i, '').replace(/[^\x21-\x7e]|["']/g, '');
    const refusal = await findProblem(apiKey);
    if (!refusal) onSignIn(apiKey);
    return refusal;
  }, reason);

  return (
    <main className="gate">
      <title>Sign in · Quittance</title>
      <p className="brand">
        <img src={logo} alt="" /> Quittance
      </p>
      <form className="card" action={submit}>
        <h1>Sign in to your books</h1>
        <div className="field">
          <div className="field-label">
            <label htmlFor="api-key">API key</label>
          </div>
          <input
            id="api-key"
            type="password"
            autoComplete="off"
            autoFocus
            aria-invalid={problem !== undefined}
            aria-describedby="api-key-problem"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <p id="api-key-problem" className="field-problem" role="alert">
            {problem}
          </p>
        </div>
        <button type="submit" className="button primary">
          {isChecking && <Spinner />} Sign in
        </button>
        <p className="muted">
          The server printed a key when it first started, and an admin can make more. It is kept only until you close
          this tab.
        </p>
      </form>
    </main>
  );
}

async function findProblem(apiKey: string): Promise<string | undefined> {
  if (!apiKey) return 'Paste your API key.';
  try {
    const { viewer } = await request<ResultOf<typeof KeyCheck>>(withKey(apiKey), print(KeyCheck));
    return viewer.customer ? 'This key is limited to one customer. The dashboard needs a staff key.' : undefined;
  } catch (error) {
    return (error as Error).message;
  }
}
