import type { TadaDocumentNode } from 'gql.tada';
import type { ReactNode } from 'react';
import { useData } from '../api/use-data';
import { useForm } from '../forms/form-context';
import { type Fact, Facts } from '../ui/facts';
import { Loaded } from '../ui/states';
import { useDebounced } from '../ui/use-debounced';
import { totalFacts, type Totals } from './totals';

interface LiveTotalsProps<Input> {
  preview: TadaDocumentNode<{ totals: Totals }, { input: Input }>;
  /** Null while the form cannot be priced. */
  input: NoInfer<Input> | null;
  /** Stands in for the totals until then. */
  children: string;
  /** What follows from the totals. */
  moreFacts?: (totals: Totals) => Fact[];
}

/** The server prices a form as it is typed, so the totals are those that it will book. */
export function LiveTotals<Input>({ preview, input, children, moreFacts }: LiveTotalsProps<Input>): ReactNode {
  const { status } = useForm();
  const settled = JSON.parse(useDebounced(JSON.stringify(input))) as Input | null;
  // Once the form is sent, the books may hold it already, and it would be priced on top of itself.
  const query = useData(preview, settled && status === 'editable' ? { input: settled } : null, { keepPrevious: true });
  if (!settled) return <p className="muted totals-note">{children}</p>;
  if (query.error) return <p className="field-problem totals-note">{query.error.message}</p>;
  if (!query.data && status !== 'editable') return null;
  return (
    <Loaded query={query}>
      {({ totals }) => <Facts layout="sums" facts={[...totalFacts(totals), ...(moreFacts?.(totals) ?? [])]} />}
    </Loaded>
  );
}
