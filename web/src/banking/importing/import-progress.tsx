import type { ReactNode } from 'react';
import { graphql } from '../../api/graphql';
import { useData } from '../../api/use-data';
import { counted } from '../../values/words';

const Progress = graphql(`
  query ImportProgress($id: ID!) {
    bankAccount(id: $id) {
      importProgress {
        stored
        total
      }
    }
  }
`);

export function ImportProgress({ bankAccountId: id }: { bankAccountId: string }): ReactNode {
  const progress = useData(Progress, { id }, { refetchInterval: 500 }).data?.bankAccount?.importProgress;
  return (
    <label className="progress">
      {progress
        ? `Stored ${progress.stored.toLocaleString()} of ${counted(progress.total, 'new line')}`
        : 'Looking for new lines'}
      <progress value={progress?.stored} max={progress?.total} />
    </label>
  );
}
