import type { ResultOf } from 'gql.tada';
import type { ReactNode } from 'react';
import { graphql, MoneyFields } from '../../api/graphql';
import { SheetFields } from '../../files/sheet';
import { Facts } from '../../ui/facts';
import { Section } from '../../ui/page';
import { Callout } from '../../ui/states';
import { Table } from '../../ui/table';
import { formatDay } from '../../values/dates';
import { formatMoney } from '../../values/money';
import { counted } from '../../values/words';

export const PreviewStatement = graphql(
  `
    query PreviewStatement(
      $uploadId: ID!
      $bankAccountId: ID!
      $encoding: String
      $layout: SheetLayoutInput
      $skipOtherAccounts: Boolean
    ) {
      previewBankStatement(
        uploadId: $uploadId
        bankAccountId: $bankAccountId
        encoding: $encoding
        layout: $layout
        skipOtherAccounts: $skipOtherAccounts
        limit: 10
      ) {
        lineCount
        newCount
        pendingCount
        problems {
          message
          field
        }
        sheet {
          ...Sheet
        }
        accounts {
          format
          number
          lineCount
          firstDay
          lastDay
          moneyIn {
            ...Money
          }
          moneyOut {
            ...Money
          }
          openingBalance {
            ...Money
          }
          closingBalance {
            ...Money
          }
        }
        lines {
          bookedOn
          counterparty
          text
          amount {
            ...Money
          }
        }
      }
    }
  `,
  [MoneyFields, SheetFields],
);

export type Preview = ResultOf<typeof PreviewStatement>['previewBankStatement'];

/** A file for many accounts is refused, and its problem says so. */
const ACCOUNTS_SHOWN = 4;

/** What the file holds, as the import would read it. */
export function StatementPreview({
  accounts,
  lines,
  lineCount,
  newCount,
  pendingCount,
}: Omit<Preview, 'sheet' | 'problems'>): ReactNode {
  return (
    <>
      {accounts.slice(0, ACCOUNTS_SHOWN).map((account, index) => (
        <Summary key={index} {...account} />
      ))}
      {newCount !== null && newCount < lineCount && (
        <Callout tone="info">
          {newCount === 0 ? 'Every line has' : `This adds ${counted(newCount, 'line')}. The rest have`} been imported
          before.
        </Callout>
      )}
      {pendingCount > 0 && (
        <Callout tone="info">
          Left out: {counted(pendingCount, 'line')} that the bank has not booked. Once it has, a later statement brings{' '}
          {pendingCount === 1 ? 'it' : 'them'}.
        </Callout>
      )}
      {lines.length > 0 && (
        <Table
          label="Lines of the file"
          rows={lines}
          columns={[
            { header: 'Booked', cell: ({ bookedOn }) => formatDay(bookedOn) },
            {
              header: 'Name',
              kind: 'text',
              isMinor: true,
              isHidden: lines.every(({ counterparty }) => !counterparty),
              cell: ({ counterparty }) => counterparty,
            },
            { header: 'Text', kind: 'text', cell: ({ text }) => text, detail: ({ counterparty }) => counterparty },
            { header: 'Amount', kind: 'number', cell: ({ amount }) => formatMoney(amount) },
          ]}
        />
      )}
      {lineCount > lines.length && <p className="muted">And {counted(lineCount - lines.length, 'more line')}.</p>}
    </>
  );
}

function Summary(account: Preview['accounts'][number]): ReactNode {
  const { format, number, lineCount, firstDay, lastDay, openingBalance, closingBalance } = account;
  const days = [...new Set([firstDay, lastDay])].flatMap((day) => (day ? formatDay(day) : [])).join(' to ');
  return (
    <Section
      title={[counted(lineCount, 'line'), days].filter(Boolean).join(', ')}
      actions={<span className="muted">{[format.replace('CAMT_', 'camt.'), number].filter(Boolean).join(' · ')}</span>}
    >
      <Facts
        layout="figures"
        facts={[
          ['Opening balance', openingBalance && formatMoney(openingBalance)],
          ['Money in', formatMoney(account.moneyIn)],
          ['Money out', formatMoney(account.moneyOut)],
          ['Closing balance', closingBalance && formatMoney(closingBalance)],
        ]}
      />
    </Section>
  );
}
