import { type ReactNode, useEffect, useEffectEvent, useState } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { ApiError, requestAuth } from '../api/request';
import type { Values } from '../commands/command';
import { CodeField, EmailField, PasswordField } from '../forms/credential-fields';
import { DirectForm, fieldError } from '../forms/direct-form';
import { SelectField } from '../forms/fields';
import { Callout } from '../ui/states';
import type { AuthState } from './auth-state';
import { Gate } from './gate';
import { ProviderButton } from './provider-button';
import { useProviderReturn } from './provider-return';

/** What a page that leads to the sign-in leaves in the history's state. */
export interface Arrival {
  email?: string;
  news?: string;
}

/** A request that proved who someone is, and is to be sent again with their choice of firm or else their code. */
interface Unfinished {
  route: string;
  body: Values;
  tenants?: { id: string; name: string }[];
}

interface SignInProps {
  provider: AuthState['provider'];
  /** Why the last session ended, unless it was asked to. */
  reason?: string;
  onSignIn: () => Promise<void>;
  onWantKey: () => void;
}

export function SignIn({ provider, reason, onSignIn, onWantKey }: SignInProps): ReactNode {
  const location = useLocation();
  const navigate = useNavigate();
  const { email = '', news } = (location.state ?? {}) as Arrival;
  const returned = useProviderReturn(provider?.name);
  const [unfinished, setUnfinished] = useState<Unfinished>();
  const [problem, setProblem] = useState(returned.problem);

  async function attempt(route: string, body: Values): Promise<void> {
    setProblem(undefined);
    try {
      await requestAuth(route, body);
    } catch (error) {
      const { reason: cause, tenants } = error instanceof ApiError ? error.details : {};
      if (cause === 'WRONG_CODE') throw fieldError('code', (error as Error).message);
      if (cause !== 'TENANT_NEEDED' && cause !== 'CODE_NEEDED') throw error;
      setUnfinished({ route, body, tenants });
      return;
    }
    await onSignIn();
    if (news) await navigate(location, { replace: true, state: null });
  }

  const goOn = useEffectEvent(() =>
    attempt('openid/finish', {}).catch((error: unknown) => setProblem((error as Error).message)),
  );
  useEffect(() => {
    if (returned.isUnfinished) void goOn();
  }, [returned]);

  if (unfinished) {
    const { route, body, tenants } = unfinished;
    return (
      <NextStep
        key={tenants ? 'tenant' : 'code'}
        tenants={tenants}
        send={(more) => attempt(route, { ...body, ...more })}
        onBack={() => setUnfinished(undefined)}
      />
    );
  }

  const warning = problem ?? reason;
  return (
    <Gate title="Sign in" heading="Sign in to your books">
      {warning ? <Callout tone="warning">{warning}</Callout> : news && <Callout tone="good">{news}</Callout>}
      <DirectForm
        title="Sign in"
        submit="Sign in"
        initial={{ email }}
        send={(typed) => attempt('sign-in', filledIn(typed))}
      >
        <EmailField autoFocus={!email} />
        <PasswordField autoFocus={Boolean(email)} />
      </DirectForm>
      <ProviderButton provider={provider} />
      <footer>
        <Link to="/forgot-password">Forgot your password?</Link>
        <button type="button" className="link" onClick={onWantKey}>
          Use an API key
        </button>
      </footer>
    </Gate>
  );
}

function filledIn(typed: Values): Values {
  const empty = Object.keys(typed).find((name) => !typed[name]);
  if (empty) throw fieldError(empty, `Enter your ${empty}.`);
  return typed;
}

interface NextStepProps {
  tenants: Unfinished['tenants'];
  send: (values: Values) => Promise<void>;
  onBack: () => void;
}

function NextStep({ tenants, send, onBack }: NextStepProps): ReactNode {
  const title = tenants ? 'Choose a firm' : 'Enter your code';
  return (
    <Gate title={title}>
      <DirectForm
        title={title}
        submit="Continue"
        initial={tenants && { tenantId: tenants[0]?.id ?? '' }}
        send={(typed) => send(filledIn(typed))}
      >
        {tenants ? (
          <SelectField name="tenantId" label="Firm" options={tenants.map(({ id, name }) => [id, name])} />
        ) : (
          <CodeField autoFocus />
        )}
      </DirectForm>
      <footer>
        <button type="button" className="link" onClick={onBack}>
          Start again
        </button>
      </footer>
    </Gate>
  );
}
