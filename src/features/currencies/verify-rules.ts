import type { Checks } from '../../platform/verify/checks';
import { mismatch, own, type Rule } from '../../platform/verify/rule';

const EVENTS = "(SELECT sequence, snapshot FROM events WHERE tenant_id = $1 AND type = 'exchange_rates.changed')";

const LISTED = `(
  SELECT sequence, change.* FROM ${EVENTS} AS logged,
    json_to_recordset(snapshot -> 'changes') AS change (currency text, "on" date, old numeric, new numeric)
)`;

// A removed rate may have come back with a large import, which lists nothing that it adds.
const rates: Rule = {
  check: 'exchange rates',
  sql: `
    SELECT format('%s on %s', currency, effective_on) AS record, effective_on AS position,
      CASE WHEN currency = (SELECT currency FROM tenants WHERE id = $1) AND rate IS NOT NULL
        THEN 'the tenant''s own currency has a rate'
        ELSE ${mismatch({ rate: ['rate', 'coalesce(new, rate)'] })} END AS fault
    FROM ${own('exchange_rates')} AS stored FULL JOIN (
      SELECT DISTINCT ON (currency, "on") currency, "on" AS effective_on, new FROM ${LISTED} AS listed
      ORDER BY currency, "on", sequence DESC
    ) AS latest USING (currency, effective_on)`,
};

const LOGGED_COUNT = `
  SELECT (SELECT count(new) - count(old) FROM ${LISTED} AS listed)
    + (SELECT coalesce(sum((snapshot ->> 'unlistedAdditions')::integer), 0) FROM ${EVENTS} AS logged)`;

const rateCount: Rule = {
  check: 'number of exchange rates',
  sql: `
    SELECT $1::text AS record, 1 AS position, ${mismatch({ 'the number of its rates': ['stored', 'logged'] })} AS fault
    FROM (SELECT count(*) AS stored, (${LOGGED_COUNT}) AS logged FROM exchange_rates WHERE tenant_id = $1) AS counts`,
};

export const verify: Checks = { totals: [rates, rateCount] };
