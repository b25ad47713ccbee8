-- The usual ledger on PostgreSQL: lock two accounts, update their balances, insert a transfer and two entries.
CREATE TABLE accounts (id integer PRIMARY KEY, balance bigint NOT NULL DEFAULT 0);
CREATE TABLE transfers (
  id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  debit_id   integer NOT NULL REFERENCES accounts,
  credit_id  integer NOT NULL REFERENCES accounts,
  amount     bigint NOT NULL CHECK (amount > 0),
  created_at timestamptz NOT NULL DEFAULT now()
);
CREATE TABLE entries (
  id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  transfer_id   bigint NOT NULL REFERENCES transfers,
  account_id    integer NOT NULL REFERENCES accounts,
  amount        bigint NOT NULL,
  balance_after bigint NOT NULL
);
CREATE INDEX ON entries (account_id, id);
CREATE INDEX ON entries (transfer_id);
INSERT INTO accounts (id) SELECT generate_series(0, 49);

CREATE FUNCTION transfer(debit integer, credit integer, value bigint) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  transfer_id bigint;
  debit_balance bigint;
  credit_balance bigint;
BEGIN
  -- In a fixed order, so that two transfers cannot deadlock.
  PERFORM FROM accounts WHERE id IN (debit, credit) ORDER BY id FOR UPDATE;
  UPDATE accounts SET balance = balance + value WHERE id = debit RETURNING balance INTO debit_balance;
  UPDATE accounts SET balance = balance - value WHERE id = credit RETURNING balance INTO credit_balance;
  INSERT INTO transfers (debit_id, credit_id, amount) VALUES (debit, credit, value) RETURNING id INTO transfer_id;
  INSERT INTO entries (transfer_id, account_id, amount, balance_after)
    VALUES (transfer_id, debit, value, debit_balance), (transfer_id, credit, -value, credit_balance);
  RETURN transfer_id;
END $$;
