import { useEffect, useEffectEvent, useState } from 'react';
import { useUrlState } from '../ui/url-state';

interface ProviderReturn {
  /** The provider has vouched for someone, who has yet to choose a firm or give a code. */
  isUnfinished: boolean;
  problem?: string;
}

/** Anyone can write a URL, so it gives only a code, and never the words. */
function explain(code: string, provider: string): string {
  switch (code) {
    case 'PROVIDER_UNAVAILABLE':
      return `${provider} cannot be reached. Try again later, or use your password.`;
    case 'EXPIRED':
      return 'That took too long, or began in another browser. Try again.';
    case 'EMAIL_NOT_VERIFIED':
      return `${provider} has not verified your email address.`;
    case 'NOT_INVITED':
      return 'Nobody has invited that address, or its invitation has expired. Ask an admin of your firm.';
    case 'TOO_MANY':
      return 'There have been too many attempts from your network. Try again in a minute.';
    default:
      return `${provider} did not sign you in.`;
  }
}

/** What the server put in the URL when the OpenID provider sent the browser back. It is taken out, to count once. */
export function useProviderReturn(provider = 'The provider'): ProviderReturn {
  const [{ 'sign-in': step, 'sign-in-error': code }, setUrl] = useUrlState();
  const [returned] = useState({ isUnfinished: step === 'continue', problem: code && explain(code, provider) });
  const takeOut = useEffectEvent(() => setUrl({ 'sign-in': null, 'sign-in-error': null }));
  useEffect(() => {
    if (step ?? code) takeOut();
  }, [step, code]);
  return returned;
}
