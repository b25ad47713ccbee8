-- Three years of one tenant's books in storage format 1, shaped as version 0.1 wrote them. Only the hashes are not real.
-- Of 50 invoices, 45 are paid, 1 is credited and 4 are open. Each was emailed, and a tenth have metadata.
CREATE TEMPORARY VIEW sales AS
SELECT n, day, day::timestamptz AS moment, (n % 50 >= 5) AS is_paid, (n % 50 = 0) AS is_credited,
  'ten_benchmark00' AS tenant, 'INV-' || lpad(n::text, 7, '0') AS number, 'cus_' || lpad((n % 20000)::text, 18, '0') AS customer,
  'inv_' || suffix AS invoice, 'pay_' || suffix AS payment, 'crn_' || suffix AS note, suffix
FROM generate_series(1, current_setting('bench.invoices')::bigint) AS n,
  LATERAL (SELECT date '2024-01-01' + (n * 1095 / current_setting('bench.invoices')::bigint)::integer, lpad(n::text, 18, '0'))
    AS each (day, suffix);

INSERT INTO tenants (id, name, currency, time_zone, invoice_prefix, default_fee_percent, default_tax_percent, requests_per_minute, created_at)
VALUES ('ten_benchmark00', 'Benchmark', 'USD', 'UTC', 'INV-', 2, 20, 1000, '2024-01-01');
INSERT INTO accounts SELECT 'ten_benchmark00', id, code, name, type FROM accounts;
INSERT INTO book_heads SELECT tenant, 2 * max(n), sha256(''), 4 * max(n), max(n), max(n) / 50, 0 FROM sales GROUP BY tenant;

INSERT INTO customers (tenant_id, id, name, email, search_text, created_at)
SELECT tenant, customer, 'Customer ' || n, n || '@example.com', 'CUSTOMER ' || n, moment FROM sales WHERE n <= 20000;

INSERT INTO invoices
SELECT tenant, invoice, customer, NULL, 'USD', day + 30, 2, 10000, 200, 2040, 12240,
  '[{"percent": "20", "net": "10200", "tax": "2040"}]', NULL, CASE WHEN n % 10 = 7 THEN jsonb_build_object('order', n) END, moment,
  number, n, day, '{"name": "Benchmark", "address": "1 Example Lane", "taxId": null, "email": "billing@example.com"}',
  jsonb_build_object('name', 'Customer ' || n % 20000, 'address', NULL, 'taxId', NULL, 'email', n % 20000 || '@example.com'),
  CASE WHEN is_paid THEN 'PAID' WHEN is_credited THEN 'CREDITED' ELSE 'SENT' END,
  12240 * is_paid::integer, 12240 * is_credited::integer, 0, 12240 * (NOT is_paid AND NOT is_credited)::integer,
  day, NULL, is_paid::integer
FROM sales;
INSERT INTO invoice_lines SELECT tenant, invoice, 1, 'lin_' || suffix, 'Consulting', 1, 100, 0, 20, 'USD', 10000 FROM sales;
INSERT INTO emails
SELECT tenant, 'eml_' || suffix, invoice, 4 * n - 2, 'INVOICE', n % 20000 || '@example.com', moment, day, 'SENT', 1, NULL, NULL, moment
FROM sales;
INSERT INTO credit_notes
SELECT tenant, note, invoice, customer, 'CN-' || n / 50, n / 50, day + 9, NULL, 'USD', 10000, 200, 2040, 12240, '[]', '[]'
FROM sales WHERE is_credited;
INSERT INTO payments
SELECT 12240, 2 * n, day + 9, 0, tenant, payment, customer, 'USD', 'cash', 'wire-' || n FROM sales WHERE is_paid;

-- An invoice's first posting issues it. Its second pays or credits it, nine days later.
CREATE TEMPORARY VIEW postings AS
SELECT *, 2 * n - 1 + step AS sequence, day + 9 * step AS effective_on,
  CASE WHEN step = 0 THEN 'INVOICE' WHEN is_paid THEN 'PAYMENT' ELSE 'CREDIT_NOTE' END AS kind
FROM sales, LATERAL generate_series(0, (is_paid OR is_credited)::integer) AS step;

INSERT INTO ledger_transactions
SELECT sequence, moment, effective_on, CASE kind WHEN 'PAYMENT' THEN 2 ELSE 4 END, tenant, 'txn_' || lpad(sequence::text, 18, '0'),
  kind || '_' || invoice, 'Invoice ' || number, NULL, sha256(int8send(sequence))
FROM postings;
INSERT INTO movements
SELECT sequence, 12240 * (1 - 2 * step), 0, effective_on, tenant, 'mov_' || lpad(sequence::text, 18, '0'), kind, customer, 'USD',
  invoice, CASE kind WHEN 'PAYMENT' THEN payment END, CASE kind WHEN 'CREDIT_NOTE' THEN note END
FROM postings;
INSERT INTO ledger_entries
SELECT sequence, amount, line, effective_on, tenant, code, 'USD', amount * n, amount * (n % 800)
FROM postings JOIN (VALUES
  ('INVOICE', 1, 'accounts-receivable', 12240), ('INVOICE', 2, 'revenue', -10000),
  ('INVOICE', 3, 'fee-revenue', -200), ('INVOICE', 4, 'tax-payable', -2040),
  ('PAYMENT', 1, 'cash', 12240), ('PAYMENT', 2, 'accounts-receivable', -12240),
  ('CREDIT_NOTE', 1, 'revenue', 10000), ('CREDIT_NOTE', 2, 'fee-revenue', 200),
  ('CREDIT_NOTE', 3, 'tax-payable', 2040), ('CREDIT_NOTE', 4, 'accounts-receivable', -12240)
) AS lines (kind, line, code, amount) USING (kind);

INSERT INTO events
SELECT 4 * n - 4 + step, moment, tenant, (ARRAY['invoice.created', 'invoice.sent', 'payment.recorded', 'invoice.paid'])[step],
  CASE step WHEN 3 THEN payment ELSE invoice END, 'key_000000000000000001',
  CASE step WHEN 3 THEN format('{"packed":[["%s","USD","%s","wire-%s",null],["12240","0","0","0"]]}', customer, day + 9, n)
  ELSE format('{"packed":[["%s",null,"SENT","%s","USD","%s","%s",null],["10000","200","2040","12240","0","0","0","12240"]]}',
    number, customer, day, day + 30) END::json
FROM sales, LATERAL generate_series(1, 2 + 2 * is_paid::integer) AS step;
INSERT INTO outcomes
SELECT tenant, 'api', suffix || '-' || step, (ARRAY['createInvoice', 'sendInvoice', 'settleInvoice'])[step], sha256(int8send(n)),
  format('{"invoice":"%s"}', invoice)::json, NULL, moment
FROM sales, LATERAL generate_series(1, 2 + is_paid::integer) AS step;
