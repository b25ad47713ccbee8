import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../../api/graphql';
import { useData } from '../../api/use-data';
import type { ChosenFile, FileChoice } from '../../files/chosen-file';
import { FileCheck } from '../../files/file-check';
import { Form } from '../../forms/form';
import { useForm } from '../../forms/form-context';
import { Fields, Submit } from '../../forms/form-parts';
import { Checkbox } from '../../ui/controls';
import { Loaded } from '../../ui/states';
import { useUrlState } from '../../ui/url-state';
import { counted } from '../../values/words';
import { ImportProgress } from './import-progress';
import { type Preview, PreviewStatement, StatementPreview } from './statement-preview';

const ImportStatement = graphql(
  `
    mutation ImportStatement($key: String!, $input: ImportBankStatementInput!) {
      importBankStatement(idempotencyKey: $key, input: $input) {
        ...Outcome
        added
        known
        possibleDuplicates
      }
    }
  `,
  [OutcomeFields],
);

export type Imported = NonNullable<ResultOf<typeof ImportStatement>['importBankStatement']>;

interface ImportFormProps {
  bankAccountId: string;
  file: ChosenFile;
  choice: FileChoice;
  onDone: (imported: Imported) => void;
}

export function ImportForm({ bankAccountId, file, choice, onDone }: ImportFormProps): ReactNode {
  const { uploadId } = file.input;
  // It names the upload, so that it does not pass to the next file.
  const [{ onlyThisAccount }, setUrl] = useUrlState();
  const skipOtherAccounts = onlyThisAccount === uploadId;
  const input = { ...file.input, bankAccountId, skipOtherAccounts };
  const query = useData(PreviewStatement, input, { keepPrevious: true, isRunOnce: true });
  const preview = query.data?.previewBankStatement;

  return (
    <Form
      id={`import:${bankAccountId}:${uploadId}`}
      mutation={ImportStatement}
      title={`Import ${file.name}`}
      success="Statement imported"
      toInput={() => ({ ...input, fileName: file.name })}
      onDone={onDone}
    >
      <Fields>
        <Loaded query={query}>
          {({ previewBankStatement: { sheet, problems, ...contents } }) => (
            <>
              <FileCheck {...{ choice, sheet, problems }} />
              {(skipOtherAccounts || problems.some(({ field }) => field?.includes('skipOtherAccounts'))) && (
                <Checkbox
                  isChecked={skipOtherAccounts}
                  onChange={(isChecked) => setUrl({ onlyThisAccount: isChecked ? uploadId : null })}
                >
                  Leave other accounts out
                </Checkbox>
              )}
              <StatementPreview {...contents} />
            </>
          )}
        </Loaded>
      </Fields>
      <ImportButton bankAccountId={bankAccountId} preview={query.isPlaceholderData ? undefined : preview} />
    </Form>
  );
}

/** Offered only for what is on the screen, and only if that has no problem. */
function ImportButton({ bankAccountId, preview }: { bankAccountId: string; preview: Preview | undefined }): ReactNode {
  const { status } = useForm();
  const isUnderWay = status === 'sending' || status === 'checking';
  if (!isUnderWay && preview?.problems.length !== 0) return null;
  return (
    <>
      {isUnderWay && <ImportProgress bankAccountId={bankAccountId} />}
      <Submit>{preview?.lineCount ? `Import ${counted(preview.lineCount, 'line')}` : 'Import'}</Submit>
    </>
  );
}
