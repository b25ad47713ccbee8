import type { ReactNode } from 'react';
import { useParams } from 'react-router';
import { useData } from '../api/use-data';
import { useChosenFile } from '../files/chosen-file';
import { FileDrop } from '../files/file-drop';
import { NotFound, Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { useUrlState } from '../ui/url-state';
import { ImportForm } from './import-form';
import { ImportResult } from './import-result';
import { RecentImports } from './imports';
import { KINDS, OVERVIEW_PATH } from './kinds';

export function ImportPage(): ReactNode {
  const { slug } = useParams();
  const kind = KINDS.find((each) => each.slug === slug);
  const choice = useChosenFile();
  const [{ import: importId }, setUrl] = useUrlState();
  const recent = useData(RecentImports, {});
  if (!kind) return <NotFound />;

  const { file } = choice;
  function finish(id: string): void {
    choice.choose(undefined);
    setUrl({ import: id, skipsBadRows: null, acceptsDifference: null });
  }

  return (
    <Page title={`Import ${kind.title.toLowerCase()}`} subtitle={kind.purpose} parent={[OVERVIEW_PATH, 'Moving in']}>
      {importId && !file && <ImportResult id={importId} kind={kind} />}
      <FileDrop choice={choice} noun={kind.noun} hint={kind.columns} />
      {file && (
        <Loaded query={recent}>
          {({ spreadsheetImports: { nodes } }) => (
            <ImportForm
              key={file.input.uploadId}
              {...{ kind, file, choice }}
              usualDay={nodes.find(({ effectiveOn }) => effectiveOn)?.effectiveOn ?? undefined}
              onDone={finish}
            />
          )}
        </Loaded>
      )}
    </Page>
  );
}
