import { useMutation } from '@tanstack/react-query';
import { LogOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useSession } from '../session/session';
import { inWords } from '../values/words';

/** Who is signed in, at the foot of the navigation. */
export function Caller({ onLeave }: { onLeave: () => void }): ReactNode {
  const { caller, me, signOut } = useSession();
  const { mutate, isError } = useMutation({ mutationFn: signOut });
  const name = <strong>{caller.name}</strong>;
  return (
    <div className="viewer">
      <p>
        {me ? (
          <Link to="/account" onClick={onLeave}>
            {name}
            {inWords(caller.role)} · My account
          </Link>
        ) : (
          <>
            {name}
            {inWords(caller.role)}
          </>
        )}
        {isError && (
          <span className="field-problem" role="alert">
            You may still be signed in: the server did not answer.
          </span>
        )}
      </p>
      <button type="button" className="button quiet" aria-label="Sign out" title="Sign out" onClick={() => mutate()}>
        <LogOut />
      </button>
    </div>
  );
}
