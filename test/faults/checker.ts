// Compares what clients saw with the tables. It uses none of the server's code, and does not read its stored outcomes.
import type { Reply } from '../support/firm';
import { checkWallets } from './check-wallets';
import { describeEvent, type History, isRefusal } from './history';

export type Sql = (text: string, values?: unknown[]) => Promise<Reply[]>;

/**
 * Everything that a mutation or a job can have left in the books, in the words of `expectedRecords`. What a job made
 * goes by something that its caller knew: a customer's number, an invoice's number or period, or a payment's invoice.
 */
const RECORDS = `
  WITH named_invoices AS (
    SELECT id, CASE WHEN number LIKE 'moved-%' THEN number
      ELSE coalesce(memo || ' from ' || (service_period ->> 'from'), id) END AS name
    FROM invoices WHERE tenant_id = $1
  )
  SELECT coalesce(external_id, id) AS record FROM customers WHERE tenant_id = $1
  UNION ALL SELECT name FROM named_invoices
  ${['holds', 'recurring_invoices', 'bank_imports', 'spreadsheet_imports']
    .map((table) => `UNION ALL SELECT id FROM ${table} WHERE tenant_id = $1`)
    .join('\n')}
  UNION ALL SELECT concat_ws(' ', 'bank line', text, amount, status) FROM bank_lines WHERE tenant_id = $1
  UNION ALL SELECT concat_ws(' ', 'rate', currency, effective_on, trim_scale(rate)) FROM exchange_rates WHERE tenant_id = $1
  UNION ALL SELECT concat_ws(' ', email, role, status) FROM users WHERE tenant_id = $1
  UNION ALL SELECT 'rule ' || name FROM bank_rules WHERE tenant_id = $1 AND deleted_at IS NULL
  UNION ALL SELECT concat_ws(' ', 'schedule', external_id, 'every', every, status)
  FROM recurring_invoices WHERE tenant_id = $1 AND external_id IS NOT NULL
  UNION ALL SELECT id || CASE WHEN erased_at IS NULL THEN ' archived' ELSE ' erased' END
  FROM customers WHERE tenant_id = $1 AND coalesce(archived_at, erased_at) IS NOT NULL
  UNION ALL SELECT concat_ws(' ', 'account', code, name, CASE WHEN archived_at IS NOT NULL THEN 'archived' END)
  FROM accounts WHERE tenant_id = $1 AND code LIKE 'spare:%'
  UNION ALL SELECT CASE WHEN entries LIKE '%service-charges%' THEN 'by rule' ELSE coalesce(subject, id) END
    || ': ' || coalesce(entries, 'no entries')
  FROM ledger_transactions
  LEFT JOIN (
    SELECT transaction_sequence AS sequence, string_agg(account_code || ' ' || amount, ', ' ORDER BY account_code) AS entries
    FROM ledger_entries WHERE tenant_id = $1 GROUP BY 1
  ) AS posted USING (sequence)
  LEFT JOIN (
    SELECT transaction_sequence AS sequence, coalesce(min(in_cash.id), min(name), min(payment_id)) AS subject
    FROM movements
    LEFT JOIN named_invoices ON named_invoices.id = invoice_id
    LEFT JOIN (SELECT id FROM payments WHERE tenant_id = $1 AND account_code = 'cash') AS in_cash ON in_cash.id = payment_id
    WHERE tenant_id = $1 GROUP BY 1
  ) AS moved USING (sequence)
  WHERE tenant_id = $1`;

/** The work that callers have left to the jobs. */
const WORK_LEFT = [
  'bank_lines WHERE NOT is_examined',
  "recurring_invoices WHERE next_on > '-infinity' AND next_on < '2099-01-01'",
  "recurring_periods WHERE status = 'DUE'",
  "spreadsheet_imports WHERE status = 'RUNNING'",
  'holds WHERE closed_at IS NULL AND expires_at IS NOT NULL',
  "stripe_events WHERE status = 'RECEIVED'",
  "stripe_checkouts WHERE status IN ('OPENING', 'OPEN', 'CONFIRMING')",
];

const SERIES = {
  'ledger sequences': 'sequence AS place FROM ledger_transactions',
  'event sequences': 'sequence AS place FROM events',
  'invoice numbers': "substring(number FROM '^INV-(\\d+)$')::bigint AS place FROM invoices",
  'credit note numbers': "substring(number FROM '\\d+$')::bigint AS place FROM credit_notes",
};

/** Takes what the tenant's books hold now as given. Call it once the listeners are in place, and before any client works. */
export async function noteEarlierHistory(sql: Sql, history: History) {
  for (const { record } of await sql(RECORDS, [history.tenantId])) history.records.push(record);
  const [head] = await sql('SELECT event_sequence FROM book_heads WHERE tenant_id = $1', [history.tenantId]);
  history.listenedAfter = head.event_sequence;
}

export async function countWorkLeft(sql: Sql, histories: History[]) {
  const counts = WORK_LEFT.map((rows) => `(SELECT count(*)::int FROM ${rows} AND tenant_id = ANY ($1))`);
  const [{ count }] = await sql(`SELECT ${counts.join(' + ')} AS count`, [histories.map(({ tenantId }) => tenantId)]);
  return count as number;
}

/** The problems with one tenant's operations, once each has a definite answer and no work is left. */
export async function checkBooks(sql: Sql, history: History) {
  return [
    ...history.surprises,
    ...checkAnswers(history),
    ...(await checkRecords(sql, history)),
    ...(await checkSeries(sql, history)),
    ...(await checkWallets(sql, history)),
  ];
}

/** The problems with one tenant's events, once deliveries have caught up. */
export async function checkEvents(sql: Sql, { tenantId, listenedAfter, webhooks, subscribed }: History) {
  const rows = await sql(
    'SELECT sequence, type, subject_id, occurred_at FROM events WHERE tenant_id = $1 AND sequence > $2 ORDER BY 1',
    [tenantId, listenedAfter],
  );
  const events = rows.map((row) => describeEvent(row.sequence, row.type, row.subject_id, row.occurred_at));
  const committed = new Set(events);
  const problems = [
    ...events.filter((event) => !webhooks.get(event)).map((event) => `undelivered webhook: ${event}`),
    ...[...webhooks.keys()].filter((event) => !committed.has(event)).map((event) => `phantom webhook: ${event}`),
  ];
  const stray = [...events, undefined].findIndex((event, index) => event !== subscribed[index]);
  if (stray >= 0)
    problems.push(`the subscriber got ${subscribed[stray] ?? 'nothing'} for ${events[stray] ?? 'nothing'}`);
  return problems;
}

function* checkAnswers({ intents }: History) {
  for (const { key, mutation, answers, firstAnswerCount } of intents) {
    if (answers.length !== 1) yield `${answers.length} different answers to ${mutation} ${key}: ${answers}`;
    if (firstAnswerCount > 1) yield `${firstAnswerCount} answers to ${mutation} ${key} said that they were no replay`;
  }
}

function* expectedRecords({ intents, records }: History) {
  yield* records;
  for (const { answers, creates, posts, subjectId } of intents) {
    const [answer] = answers;
    if (answer === undefined || isRefusal(answer)) continue;
    if (creates) yield answer;
    if (posts) yield `${subjectId ?? answer}: ${posts}`;
  }
}

/** The two sides must match one for one, so a refused or doubled operation is left over in the books. */
async function checkRecords(sql: Sql, history: History) {
  const surplus = new Map<string, number>();
  const count = (record: string, change: number) => surplus.set(record, (surplus.get(record) ?? 0) + change);
  for (const { record } of await sql(RECORDS, [history.tenantId])) count(record, 1);
  for (const record of expectedRecords(history)) count(record, -1);
  return [...surplus]
    .filter(([, count]) => count !== 0)
    .map(
      ([record, count]) => `${count > 0 ? 'in the books but not acknowledged' : 'acknowledged but lost'}: ${record}`,
    );
}

async function checkSeries(sql: Sql, { tenantId }: History) {
  const problems = [];
  for (const [name, source] of Object.entries(SERIES)) {
    const gaps = await sql(
      `SELECT FROM (SELECT ${source} WHERE tenant_id = $1) AS series
       HAVING min(place) <> 1 OR max(place) <> count(place) OR count(DISTINCT place) <> count(place)`,
      [tenantId],
    );
    if (gaps.length > 0) problems.push(`a gap in the ${name}`);
  }
  return problems;
}
