import type { Checks } from '../../platform/verify/checks';
import { mismatch, own, type Rule } from '../../platform/verify/rule';

/** SQL for the first day of a schedule's period. PostgreSQL too takes a short month's last day. */
function startOf(index: string): string {
  return `(counted_from + (${index}) * every * CASE schedule.interval
    WHEN 'WEEK' THEN interval '7 days' WHEN 'MONTH' THEN interval '1 month' ELSE interval '1 year' END)::date`;
}

const schedules: Rule = {
  check: 'recurring invoices',
  sql: `
    SELECT schedule.id AS record, schedule.id AS position,
      ${mismatch({
        'the number of its periods': ['coalesce(billed.count, 0)', 'period_count'],
        'whether its next period follows those billed': [
          `coalesce(${startOf('next_index')} > billed.through, true)`,
          'true',
        ],
        nextOn: [
          'next_on',
          `CASE WHEN status = 'ACTIVE' THEN ${startOf("next_index + (timing = 'IN_ARREARS')::integer")} END`,
        ],
        currency: ['schedule.currency', 'template.currency'],
        monthlyRevenue: [
          'monthly_revenue',
          `round(net::numeric(38, 6) * CASE schedule.interval WHEN 'WEEK' THEN 52 WHEN 'MONTH' THEN 12 ELSE 1 END / (12 * every))`,
        ],
      })} AS fault
    FROM ${own('recurring_invoices')} AS schedule
    LEFT JOIN ${own('invoice_templates')} AS template ON template.id = schedule.template_id
    LEFT JOIN (
      SELECT recurring_invoice_id, count(*), max(ends_on) AS through FROM recurring_periods WHERE tenant_id = $1
      GROUP BY recurring_invoice_id
    ) AS billed ON billed.recurring_invoice_id = schedule.id`,
};

/** A draft that was left for review may have been changed in any way. */
function ifSent(ofInvoice: string, expected: string): [string, string] {
  const when = (sql: string): string => `CASE WHEN period.invoice_id IS NOT NULL AND template.send THEN ${sql} END`;
  return [when(ofInvoice), when(expected)];
}

const periods: Rule = {
  check: 'recurring periods',
  sql: `
    SELECT period.id AS record, period.id AS position,
      ${mismatch({
        'whether it follows the period before': ['coalesce(starts_on > earlier_end, true)', 'true'],
        'its customer': ['period.customer_id', 'template.customer_id'],
        'its invoice': ['invoice.id', 'period.invoice_id'],
        "the invoice''s customer": ifSent('invoice.customer_id', 'period.customer_id'),
        "the invoice''s total": ifSent('invoice.total', 'template.total'),
        "the invoice''s service period": ifSent(
          'invoice.service_period',
          "jsonb_build_object('from', starts_on, 'through', ends_on)",
        ),
      })} AS fault
    FROM (
      SELECT *, lag(ends_on) OVER (PARTITION BY recurring_invoice_id ORDER BY starts_on) AS earlier_end
      FROM recurring_periods WHERE tenant_id = $1
    ) AS period
    LEFT JOIN ${own('invoice_templates')} AS template ON template.id = period.template_id
    LEFT JOIN ${own('invoices')} AS invoice ON invoice.id = period.invoice_id`,
};

export const verify: Checks = { totals: [schedules, periods] };
