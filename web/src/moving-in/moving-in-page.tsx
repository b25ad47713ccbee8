import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { graphql, MoneyFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { accountPath } from '../ledger/entries';
import { useTabs } from '../shell/feature';
import { Page, Section } from '../ui/page';
import { Badge, Callout, Loaded } from '../ui/states';
import { Table } from '../ui/table';
import { formatDay, formatInstant } from '../values/dates';
import { formatMoney, isZero, subtract } from '../values/money';
import { inWords } from '../values/words';
import { type Import, RecentImports } from './imports';
import { KINDS, pathOf } from './kinds';

const OpeningBalance = graphql(
  `
    query OpeningBalance {
      account(code: "opening-balances") {
        balance {
          ...Money
        }
      }
    }
  `,
  [MoneyFields],
);

const ConvertedBalances = graphql(
  `
    query ConvertedBalances($day: Date!) {
      trialBalance(asOf: $day, consolidated: true) {
        rows {
          account {
            code
          }
          debit {
            ...Money
          }
          credit {
            ...Money
          }
        }
      }
    }
  `,
  [MoneyFields],
);

const TONES = { RUNNING: 'info', COMPLETED: 'good', STOPPED: 'bad' } as const;

export function MovingInPage(): ReactNode {
  return (
    <Page title="Settings" tabs={useTabs('/settings')}>
      <Loaded query={useData(RecentImports, {})}>
        {({ spreadsheetImports: { nodes } }) => (
          <>
            <Steps imports={nodes} />
            <Agreement day={nodes.find(({ kind }) => kind === 'OPENING_BALANCES')?.effectiveOn} />
            {nodes.length > 0 && <History imports={nodes} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Steps({ imports }: { imports: Import[] }): ReactNode {
  const done = KINDS.filter(({ name }) => imports.some(({ kind, status }) => kind === name && status === 'COMPLETED'));
  const next = KINDS.find((kind) => !done.includes(kind));
  return (
    <Section title="Move in from another system" isCard>
      <p className="muted">Each file is checked first, row by row. Importing one again adds nothing twice.</p>
      <ol className="first-steps">
        {KINDS.map((kind, index) => (
          <li key={kind.name} data-done={done.includes(kind)} aria-current={kind === next && 'step'}>
            <span className="step-mark">
              {done.includes(kind) ? <Check role="img" aria-label="Done" /> : index + 1}
            </span>
            <div>
              <strong>{kind.title}</strong>
              <p className="muted">{kind.purpose}</p>
            </div>
            <Link className="button" to={pathOf(kind)}>
              Import {kind.title.toLowerCase()}
            </Link>
          </li>
        ))}
      </ol>
    </Section>
  );
}

/** The open invoices and the trial balance both post against one account, which is empty once they agree. */
function Agreement({ day }: { day: string | null | undefined }): ReactNode {
  const balance = useData(OpeningBalance, day ? {} : null).data?.account?.balance;
  // A trial balance has foreign invoices converted, which leaves a debit in one currency and a credit in the other.
  const converted = useData(ConvertedBalances, day && balance && !isZero(balance) ? { day } : null);
  if (!balance) return null;
  if (isZero(balance))
    return <Callout tone="good">The open invoices and the opening balances agree in {balance.currency}.</Callout>;
  if (!converted.data && !converted.error) return null;
  const row = converted.data?.trialBalance.rows.find(({ account }) => account.code === 'opening-balances');
  const left = row ? subtract(row.credit, row.debit) : balance;
  if (isZero(left))
    return <Callout tone="good">The open invoices and the opening balances agree, at that day’s rates.</Callout>;
  return (
    <Callout tone="warning">
      <Link to={accountPath('opening-balances', balance.currency)}>Opening balances</Link> holds {formatMoney(left)}.
      Unless you meant it to, the open invoices differ from the receivables in the trial balance.
      {converted.error && ` Foreign invoices could not be compared. ${converted.error.message}`}
    </Callout>
  );
}

function History({ imports }: { imports: Import[] }): ReactNode {
  const count = (header: string, name: 'added' | 'known' | 'bad', isMinor = true) =>
    ({ header, kind: 'number', isMinor, cell: (row: Import) => row[name].toLocaleString() }) as const;
  return (
    <Section title="Latest imports">
      <Table
        label="Latest imports"
        rows={imports}
        linkTo={({ id, kind }) =>
          KINDS.filter(({ name }) => name === kind).map((each) => `${pathOf(each)}?import=${id}`)[0]
        }
        columns={[
          { header: 'File', kind: 'text', cell: ({ kind }) => inWords(kind) },
          { header: 'Imported', isMinor: true, cell: ({ createdAt }) => formatInstant(createdAt) },
          { header: 'Posted on', isMinor: true, cell: ({ effectiveOn }) => effectiveOn && formatDay(effectiveOn) },
          { header: 'Status', cell: ({ status }) => <Badge tone={TONES[status]}>{inWords(status)}</Badge> },
          count('Added', 'added', false),
          count('Known', 'known'),
          count('Bad', 'bad'),
        ]}
      />
    </Section>
  );
}
