// Compares what clients saw with the tables. It uses none of the server's code, and does not read its stored outcomes.
import type { Reply } from '../support/firm';
import { describeEvent, type History, isRefusal } from './history';

export type Sql = (text: string, values?: unknown[]) => Promise<Reply[]>;

/** Everything that a mutation can have left in the books, in the words of `expectedRecords`. */
const RECORDS = `
  SELECT id AS record FROM customers WHERE tenant_id = $1
  UNION ALL SELECT id FROM invoices WHERE tenant_id = $1
  UNION ALL SELECT coalesce(subject_id, id) || ': ' || coalesce(entries, 'no entries')
  FROM ledger_transactions
  LEFT JOIN (
    SELECT transaction_sequence AS sequence, string_agg(account_code || ' ' || amount, ', ' ORDER BY account_code) AS entries
    FROM ledger_entries WHERE tenant_id = $1 GROUP BY 1
  ) AS posted USING (sequence)
  LEFT JOIN (
    SELECT transaction_sequence AS sequence, coalesce(min(payment_id), min(invoice_id)) AS subject_id
    FROM movements WHERE tenant_id = $1 GROUP BY 1
  ) AS moved USING (sequence)
  WHERE tenant_id = $1`;

const SERIES = {
  'ledger sequences': 'sequence AS place FROM ledger_transactions',
  'event sequences': 'sequence AS place FROM events',
  'invoice numbers': "substring(number FROM '^INV-(\\d+)$')::bigint AS place FROM invoices",
  'credit note numbers': "substring(number FROM '\\d+$')::bigint AS place FROM credit_notes",
};

/** The problems with one tenant's operations, once each has a definite answer. */
export async function checkBooks(sql: Sql, history: History) {
  return [
    ...history.surprises,
    ...checkAnswers(history),
    ...(await checkRecords(sql, history)),
    ...(await checkSeries(sql, history)),
  ];
}

/** The problems with one tenant's events, once deliveries have caught up. */
export async function checkEvents(sql: Sql, { tenantId, webhooks, subscribed }: History) {
  const rows = await sql('SELECT sequence, type, subject_id, occurred_at FROM events WHERE tenant_id = $1 ORDER BY 1', [
    tenantId,
  ]);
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

function* expectedRecords({ intents }: History) {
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
