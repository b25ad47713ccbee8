import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { graphql } from '../api/graphql';
import { useData } from '../api/use-data';
import { Problems } from '../files/file-check';
import { Facts } from '../ui/facts';
import { Section } from '../ui/page';
import { Callout, Loaded } from '../ui/states';
import { counted } from '../values/words';
import { type Import, ImportFields, rowsDone } from './imports';
import { type Kind, KINDS, OVERVIEW_PATH, pathOf } from './kinds';

const OneImport = graphql(
  `
    query OneSpreadsheetImport($id: ID!) {
      spreadsheetImport(id: $id) {
        ...SpreadsheetImportFields
        notes
        problems {
          message
        }
      }
    }
  `,
  [ImportFields],
);

const TITLES = { RUNNING: 'Importing', COMPLETED: 'Imported', STOPPED: 'The import has stopped' };

export function ImportResult({ id, kind }: { id: string; kind: Kind }): ReactNode {
  // Rows that are known make no event.
  const query = useData(
    OneImport,
    { id },
    { refetchInterval: ({ state }) => state.data?.spreadsheetImport?.status === 'RUNNING' && 1_000 },
  );
  return (
    <Loaded query={query}>
      {({ spreadsheetImport: found }) =>
        found && (
          <Section
            title={TITLES[found.status]}
            isCard
            actions={found.status === 'COMPLETED' && <Onwards kind={kind} />}
          >
            <div className="stack">
              <Counts record={found} />
              {found.notes.map((note) => (
                <Callout key={note} tone="warning">
                  {note}
                </Callout>
              ))}
              {found.problems.length > 0 && <Problems messages={found.problems.map(({ message }) => message)} />}
            </div>
          </Section>
        )
      }
    </Loaded>
  );
}

function Counts({ record }: { record: Import }): ReactNode {
  const { status, rowCount, added, known, skipped, bad } = record;
  if (status === 'RUNNING') {
    return (
      <label className="progress">
        {rowsDone(record).toLocaleString()} of {counted(rowCount, 'row')} are done. It goes on if you leave this page.
        <progress value={rowsDone(record)} max={rowCount} />
      </label>
    );
  }
  return (
    <Facts
      layout="figures"
      facts={[
        ['Added', added.toLocaleString()],
        ['Already here', known > 0 && known.toLocaleString()],
        ['Skipped', skipped > 0 && skipped.toLocaleString()],
        ['Bad', bad > 0 && bad.toLocaleString()],
      ]}
    />
  );
}

function Onwards({ kind }: { kind: Kind }): ReactNode {
  const next = KINDS[KINDS.indexOf(kind) + 1];
  const [listPath, listLabel] = kind.list;
  return (
    <>
      <Link className="button" to={listPath}>
        {listLabel}
      </Link>
      <Link className="button primary" to={next ? pathOf(next) : OVERVIEW_PATH}>
        {next ? `Next: ${next.title.toLowerCase()}` : 'Finish'}
      </Link>
    </>
  );
}
