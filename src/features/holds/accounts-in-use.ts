import { equalsInOrder } from '../../platform/database/planner';
import type { AccountUse } from '../ledger/account-uses';
import { statusSql } from './hold.entity';

const WITH_OPEN_HOLDS = `
  SELECT code FROM unnest($2::text[]) AS code WHERE (
    SELECT true FROM hold_shares AS item
    WHERE ${equalsInOrder('status', "'OPEN'")} AND account_code = code AND tenant_id = $1 AND is_first_of_account
      AND ${statusSql('$3')} = 'OPEN'
    ORDER BY status DESC, hold_id DESC LIMIT 1
  )`;

/** An open hold can always be captured, so the accounts on both of its sides must go on taking entries. */
export const namedByOpenHolds: AccountUse = async (transaction, codes, opening) => {
  const { now } = await opening;
  const rows = await transaction.query<{ code: string }>(WITH_OPEN_HOLDS, [transaction.tenantId, codes, now]);
  return rows.map(({ code }) => [code, 'has open holds']);
};
