import { CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { counted } from '../../values/words';
import type { BankAccountProps } from '../bank-account';
import { BankAccountNotices } from '../bank-account-notices';
import { bankAccountPath, matchingPath } from '../paths';
import type { Imported } from './import-form';

export function ImportResult({ bankAccount, imported }: BankAccountProps & { imported: Imported }): ReactNode {
  const { id, unmatchedLines, linesToExamine } = bankAccount;
  const { added, known, possibleDuplicates } = imported;
  return (
    <>
      <div className="card receipt">
        <CircleCheck className="good" />
        <h2>{added ? `${counted(added, 'new line')} imported` : 'Nothing new'}</h2>
        {known ? <p className="muted">{counted(known, ['line was', 'lines were'])} here already.</p> : null}
        {possibleDuplicates ? (
          <p className="muted">
            {counted(possibleDuplicates, 'new line')} may have come before in another format. You decide that as you
            work through them.
          </p>
        ) : null}
        {unmatchedLines > 0 ? (
          <Link className="button primary" to={matchingPath(id)}>
            Work through {linesToExamine > 0 ? 'the lines' : counted(unmatchedLines, 'line')}
          </Link>
        ) : (
          <Link to={bankAccountPath(id)}>View the account</Link>
        )}
      </div>
      <BankAccountNotices bankAccount={bankAccount} />
    </>
  );
}
