import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { ApiError, requestAuth } from '../api/request';
import { Gate } from '../session/gate';
import type { Arrival } from '../session/sign-in';
import { forgetApiKey } from '../session/tab-storage';
import { Loaded } from '../ui/states';

interface OpenedLinkProps<Facts> {
  title: string;
  /** The route under /auth that tells of a token, and uses nothing up. */
  route: string;
  /** Whether those facts are of a link for this page. */
  fits?: (facts: Facts) => boolean;
  /** What to do about a link that does not work. */
  advice: ReactNode;
  /** `use` sends the token with these values to a route, and goes on to the books. */
  children: (facts: Facts, use: (route: string, values: object) => Promise<void>) => ReactNode;
}

/** The page of a single-use link. Its token is in the fragment, which reaches no log or proxy. */
export function OpenedLink<Facts>({ title, route, fits, advice, children }: OpenedLinkProps<Facts>): ReactNode {
  const token = useLocation().hash.slice(1);
  const navigate = useNavigate();
  const query = useQuery({
    queryKey: ['link', route, token],
    queryFn: () => requestAuth<Facts>(route, { token }),
    staleTime: Infinity,
    gcTime: 0,
  });

  async function use(usingRoute: string, values: object): Promise<void> {
    try {
      const { isSignedIn, user } = await requestAuth<{ isSignedIn: boolean; user: { email: string } }>(usingRoute, {
        token,
        ...values,
      });
      forgetApiKey();
      // Their code is still owed, and whoever used this browser before must not be taken for them.
      if (!isSignedIn) await requestAuth('sign-out', {});
      const arrival: Arrival = isSignedIn ? {} : { email: user.email, news: 'Your password is set. Sign in with it.' };
      await navigate('/', { replace: true, state: arrival });
    } catch (error) {
      if (isAboutLink(error)) await query.refetch();
      throw error;
    }
  }

  if (isAboutLink(query.error) || (query.data && fits?.(query.data) === false)) {
    return (
      <Gate title="This link does not work">
        <p>It has been used or has expired, or was not copied whole. {advice}</p>
        <footer>
          <Link to="/">Go to sign in</Link>
        </footer>
      </Gate>
    );
  }
  return (
    <Gate title={title}>
      <Loaded key={token} query={query}>
        {(facts) => children(facts, use)}
      </Loaded>
    </Gate>
  );
}

function isAboutLink(error: unknown): boolean {
  return error instanceof ApiError && (error.details.reason === 'LINK_INVALID' || error.details.field === 'token');
}
