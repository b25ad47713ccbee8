import type { ReactNode } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import type { ChosenFile, FileChoice } from '../files/chosen-file';
import { FileCheck } from '../files/file-check';
import { Form } from '../forms/form';
import { useForm } from '../forms/form-context';
import { Fields, Submit } from '../forms/form-parts';
import { Loaded } from '../ui/states';
import { counted } from '../values/words';
import { FlagField, OptionFields, useImportOptions } from './import-options';
import type { Kind } from './kinds';
import { type Preview, PreviewImport, RowsPreview } from './rows-preview';

const ImportSpreadsheet = graphql(
  `
    mutation ImportSpreadsheet($key: String!, $input: ImportSpreadsheetInput!) {
      importSpreadsheet(idempotencyKey: $key, input: $input) {
        ...Outcome
        import {
          id
        }
      }
    }
  `,
  [OutcomeFields],
);

/** The table of rows names these. */
const ABOUT_ROWS = /^(?:Line \d+(?: \(|:)|\d+ more rows)/;

interface ImportFormProps {
  kind: Kind;
  file: ChosenFile;
  choice: FileChoice;
  usualDay: string | undefined;
  onDone: (importId: string) => void;
}

export function ImportForm({ kind, file, choice, usualDay, onDone }: ImportFormProps): ReactNode {
  const options = useImportOptions(kind, usualDay);
  const input = { kind: kind.name, ...file.input, ...options };
  const query = useData(PreviewImport, { input }, { keepPrevious: true, isRunOnce: true });

  return (
    <Form
      id={`move-in:${kind.slug}:${input.uploadId}`}
      mutation={ImportSpreadsheet}
      title={`Import ${file.name}`}
      success="File accepted"
      toInput={() => input}
      onDone={(payload) => payload.import && onDone(payload.import.id)}
    >
      <Fields>
        <OptionFields kind={kind} options={options} />
        <Loaded query={query}>
          {({ previewSpreadsheetImport: preview }) => (
            <>
              <FileCheck
                choice={choice}
                sheet={preview.sheet}
                problems={preview.problems.filter(({ message }) => !ABOUT_ROWS.test(message))}
                isOpenAtFirst
              />
              <RowsPreview kind={kind} preview={preview} />
              {preview.bad > 0 && kind.name !== 'OPENING_BALANCES' && (
                <FlagField name="skipsBadRows">
                  Leave out {counted(preview.bad, 'bad row')}, and import the rest
                </FlagField>
              )}
              {(Boolean(options.acceptsDifference) ||
                preview.problems.some(({ field }) => field?.includes('acceptsDifference'))) && (
                <FlagField name="acceptsDifference">Accept the difference between debits and credits</FlagField>
              )}
            </>
          )}
        </Loaded>
      </Fields>
      <ImportButton preview={query.isPlaceholderData ? undefined : query.data?.previewSpreadsheetImport} />
    </Form>
  );
}

/** Offered only for what is on the screen, and only if that has no problem. */
function ImportButton({ preview }: { preview: Preview | undefined }): ReactNode {
  const { status } = useForm();
  if (status === 'sending' || status === 'checking') return <Submit>Import</Submit>;
  if (!preview) return null;
  if (preview.problems.length > 0) {
    return (
      <p className="submit muted">
        Nothing is imported until the problems above are solved. If you mend the file, drop it again.
      </p>
    );
  }
  if (preview.added === 0) return <p className="submit muted">There is nothing new in this file.</p>;
  return <Submit>Import {counted(preview.added, 'row')}</Submit>;
}
