import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields } from '../../../api/graphql';
import { useData } from '../../../api/use-data';
import { CheckboxField } from '../../../forms/fields';
import { useForm } from '../../../forms/form-context';
import { Facts } from '../../../ui/facts';
import { Callout, Empty, Loaded } from '../../../ui/states';
import { formatDay } from '../../../values/dates';
import { add, formatMoney, subtract, zero } from '../../../values/money';
import type { LineProps, MatchDialogProps } from '../line';
import { MatchDialog, Splits } from './match-dialog';

const Candidates = graphql(
  `
    query UnmatchedPostings($lineId: ID!) {
      unmatchedPostings(lineId: $lineId) {
        id
        effectiveOn
        description
        amount {
          ...Money
        }
      }
    }
  `,
  [MoneyFields],
);

type Posting = NonNullable<ResultOf<typeof Candidates>['unmatchedPostings']>[number];

export function InBooksDialog(props: MatchDialogProps): ReactNode {
  const query = useData(Candidates, { lineId: props.line.id });
  const postings = query.data?.unmatchedPostings ?? [];
  return (
    <MatchDialog
      {...props}
      name="in-books"
      title="Already in the books"
      toParts={(read) => {
        const postingIds = postings.map(({ id }) => id).filter((id) => read.isChecked(id));
        if (postingIds.length === 0) read.refuse('postings', 'Tick what this line is.');
        return { postingIds };
      }}
    >
      <Loaded query={query}>{() => <Postings line={props.line} postings={postings} />}</Loaded>
      <Splits line={props.line} />
    </MatchDialog>
  );
}

function Postings({ line, postings }: LineProps & { postings: Posting[] }): ReactNode {
  const { values, problems } = useForm();
  if (postings.length === 0) return <Empty title="Every posting near this day has its line" />;
  const ticked = postings.filter(({ id }) => values[id]);
  const total = ticked.reduce((sum, { amount }) => add(sum, amount), zero(line.amount.currency));
  return (
    <>
      <div className="ticks" role="group" aria-label="Postings without a line">
        {postings.map(({ id, amount, effectiveOn, description }) => (
          <CheckboxField
            key={id}
            name={id}
            label={`${formatMoney(amount)} · ${formatDay(effectiveOn)} · ${description}`}
          />
        ))}
      </div>
      {problems.postings && ticked.length === 0 && <Callout tone="bad">{problems.postings}</Callout>}
      <Facts
        layout="sums"
        facts={[
          ['Ticked', formatMoney(total)],
          ['Left of the line', formatMoney(subtract(line.amount, total))],
        ]}
      />
    </>
  );
}
