import { type ReactNode, useState } from 'react';
import { useParams } from 'react-router';
import { useChosenFile } from '../../files/chosen-file';
import { FileDrop } from '../../files/file-drop';
import { NotFound, Page } from '../../ui/page';
import { Callout, Loaded } from '../../ui/states';
import { type BankAccountProps, useBankAccount } from '../bank-account';
import { bankAccountPath } from '../paths';
import { type Imported, ImportForm } from './import-form';
import { ImportResult } from './import-result';

export function ImportPage(): ReactNode {
  const query = useBankAccount(useParams().id ?? '');
  return (
    <Loaded query={query}>
      {({ bankAccount }) => (bankAccount ? <Import bankAccount={bankAccount} /> : <NotFound noun="bank account" />)}
    </Loaded>
  );
}

function Import({ bankAccount }: BankAccountProps): ReactNode {
  const { id, name, number, currency, archivedAt } = bankAccount;
  const choice = useChosenFile();
  const { file } = choice;
  const [imported, setImported] = useState<Imported>();

  function finish(result: Imported): void {
    setImported(result);
    choice.choose(undefined);
  }

  return (
    <Page
      title="Import a statement"
      subtitle={[number, currency].filter(Boolean).join(' · ')}
      parent={[bankAccountPath(id), name]}
    >
      {imported && !file && <ImportResult bankAccount={bankAccount} imported={imported} />}
      {archivedAt ? (
        <Callout tone="warning">This bank account is archived, and takes no more statements.</Callout>
      ) : (
        <FileDrop
          choice={choice}
          noun={imported ? 'next statement' : 'statement'}
          hint="camt, MT940, OFX, QFX or CSV, or a ZIP of them."
        />
      )}
      {file && <ImportForm key={file.input.uploadId} bankAccountId={id} {...{ file, choice }} onDone={finish} />}
    </Page>
  );
}
