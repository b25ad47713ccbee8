import type { ResultOf } from 'gql.tada';
import { print } from 'graphql';
import type { ReactNode } from 'react';
import { graphql } from '../api/graphql';
import { keyIn, request, withKey } from '../api/request';
import type { Values } from '../commands/command';
import { DirectForm, fieldError } from '../forms/direct-form';
import { Field } from '../forms/fields';
import { Callout } from '../ui/states';
import { Gate } from './gate';

const KeyCheck = graphql(`
  query KeyCheck {
    viewer {
      customer {
        id
      }
    }
  }
`);

const HINT =
  'The server printed a key when it first started, and an admin can make more. It is kept only until you close this tab.';

interface KeySignInProps {
  /** Why the last key was given up, unless that was asked for. */
  reason?: string;
  onSignIn: (apiKey: string) => void;
  onWantEmail: () => void;
}

export function KeySignIn({ reason, onSignIn, onWantEmail }: KeySignInProps): ReactNode {
  async function send({ apiKey: typed = '' }: Values): Promise<void> {
    const apiKey = keyIn(typed);
    const problem = await findProblem(apiKey);
    if (problem) throw fieldError('apiKey', problem);
    onSignIn(apiKey);
  }

  return (
    <Gate title="Sign in" heading="Sign in with a key">
      {reason && <Callout tone="warning">{reason}</Callout>}
      <DirectForm title="Sign in with a key" submit="Sign in" send={send}>
        <Field name="apiKey" label="API key" hint={HINT}>
          {(control) => <input type="password" autoComplete="off" autoFocus {...control} />}
        </Field>
      </DirectForm>
      <footer>
        <button type="button" className="link" onClick={onWantEmail}>
          Use your email
        </button>
      </footer>
    </Gate>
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
