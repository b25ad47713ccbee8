import type { ReactNode } from 'react';
import type { Named } from '../api/graphql';
import { Badge } from '../ui/states';
import { inWords } from '../values/words';

export function LineBadge({
  status,
  duplicateOf,
}: {
  status: Named<'BankLineStatus'>;
  duplicateOf: object | null;
}): ReactNode {
  if (status === 'UNMATCHED') return <Badge tone="warning">{duplicateOf ? 'Possible duplicate' : 'Unmatched'}</Badge>;
  if (status === 'MATCHED') return <Badge tone="good">Matched</Badge>;
  return <Badge>{status === 'IGNORED' && duplicateOf ? 'Duplicate' : inWords(status)}</Badge>;
}
