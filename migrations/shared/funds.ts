// What the checks of a posting and of a hold have in common.

export const IS_ITS_ACCOUNT =
  'account_code = share.account_code AND currency = share.currency AND tenant_id = share.tenant_id';

export const FUNDS_VARIABLES = `
    share      record;
    lacking    numeric;
    moment     timestamptz;
    lapsed     numeric;
    lapsed_ids text[];
    lapsed_id  text;`;

/**
 * Refuses a `share` that took `amount` from its account, and left `lacking` too little, unless holds have lapsed by the
 * writer's `moment`. Those that it relies on are marked, so that a server whose clock is behind cannot capture them.
 */
export const MAKE_UP_OR_REFUSE = `
  SELECT coalesce(sum(amount), 0), array_agg(hold_id::text) FILTER (WHERE so_far - amount < lacking)
  INTO lapsed, lapsed_ids FROM (
    SELECT hold_id, amount, sum(amount) OVER (ORDER BY expires_at ROWS UNBOUNDED PRECEDING) AS so_far FROM hold_shares
    WHERE ${IS_ITS_ACCOUNT} AND status = 'OPEN' AND amount > 0 AND expires_at <= moment
  ) AS past;
  IF lapsed < lacking THEN
    RAISE USING ERRCODE = '23Q01', MESSAGE = 'a limited account cannot be overdrawn', DETAIL = json_build_object(
      'rule', 'overdraft', 'accountCode', share.account_code, 'currency', share.currency,
      'needed', share.amount::text, 'available', (share.amount - lacking + lapsed)::text);
  END IF;
  FOREACH lapsed_id IN ARRAY lapsed_ids LOOP
    UPDATE holds SET status = 'EXPIRED' WHERE tenant_id = share.tenant_id AND id = lapsed_id;
  END LOOP;`;

/** Turns debits less credits into an amount on the normal side of a row of `accounts`. */
export const SIDE = "CASE WHEN type IN ('ASSET', 'EXPENSE') THEN 1 ELSE -1 END";
