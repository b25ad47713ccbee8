import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, type Named, OutcomeFields } from '../api/graphql';
import { useChosenFile } from '../files/chosen-file';
import { FileDrop } from '../files/file-drop';
import { DATE_ORDERS, DECIMAL_MARKS, ENCODINGS } from '../files/layout-settings';
import { CheckboxField, SelectField } from '../forms/fields';
import { useForm } from '../forms/form-context';
import { FormDialog } from '../forms/form-dialog';
import { MoreFields } from '../forms/more-fields';
import { useCloseDialog } from '../ui/actions';
import { Callout } from '../ui/states';
import { counted } from '../values/words';

const ImportRates = graphql(
  `
    mutation ImportRates($key: String!, $input: ImportExchangeRatesInput!) {
      importExchangeRates(idempotencyKey: $key, input: $input) {
        ...Outcome
        changed
        skippedAsManual
        skippedAsClosed
      }
    }
  `,
  [OutcomeFields],
);

export type ImportResult = NonNullable<ResultOf<typeof ImportRates>['importExchangeRates']>;

const SETTINGS = [
  { name: 'layout.dateOrder', label: 'Dates', options: DATE_ORDERS },
  { name: 'layout.decimalMark', label: 'Decimal mark', options: DECIMAL_MARKS },
  { name: 'encoding', label: 'Encoding', options: ENCODINGS },
];

export function ImportDialog({ onImported }: { onImported: (result: ImportResult) => void }): ReactNode {
  const choice = useChosenFile();
  const close = useCloseDialog();
  return (
    <FormDialog
      id="import-rates"
      mutation={ImportRates}
      title="Import the ECB's rates"
      description="Download the euro reference rates from the European Central Bank's website, for one day or all."
      submit="Import rates"
      success="Rates imported"
      toInput={(read) => ({
        uploadId: choice.file?.input.uploadId ?? read.refuse('uploadId', 'Choose a file first.'),
        replaceManual: read.isChecked('replaceManual'),
        encoding: read.optional('encoding'),
        layout: {
          dateOrder: read.optional('layout.dateOrder') as Named<'DateOrder'> | null,
          decimalMark: read.optional('layout.decimalMark') as Named<'DecimalMark'> | null,
        },
      })}
      onDone={(result) => {
        onImported(result);
        choice.choose(undefined);
        close();
      }}
    >
      <FileDrop choice={choice} noun="file of rates" hint="XML, CSV or ZIP." />
      {!choice.file && <MissingFile />}
      <CheckboxField name="replaceManual" label="Also replace rates that were entered by hand" />
      <MoreFields label="How a CSV file is read" names={SETTINGS.map(({ name }) => name)}>
        {SETTINGS.map(({ options, ...field }) => (
          <SelectField key={field.name} {...field} options={[['', 'As written'], ...Object.entries(options)]} />
        ))}
      </MoreFields>
    </FormDialog>
  );
}

function MissingFile(): ReactNode {
  const { uploadId: problem } = useForm().problems;
  return problem && <Callout tone="bad">{problem}</Callout>;
}

export function ImportSummary({ changed, skippedAsManual, skippedAsClosed }: ImportResult): ReactNode {
  const leftOut = [
    skippedAsManual && `Left out, because the day has one entered by hand: ${counted(skippedAsManual, 'rate')}.`,
    skippedAsClosed && `Left out, because a closed day would change: ${counted(skippedAsClosed, 'rate')}.`,
  ].filter(Boolean);
  return (
    <Callout tone={leftOut.length > 0 ? 'warning' : 'good'}>
      The import added or changed {counted(changed ?? 0, 'rate')}. {leftOut.join(' ')}
    </Callout>
  );
}
