import { plannedApart } from '../../../platform/database/planner';
import {
  ERASED,
  type Holding,
  idsFrom,
  namingIn,
  rowsIn,
  textsInEvents,
  updateEach,
} from '../../../platform/personal-data';
import { THEIR_TRANSACTIONS } from '../../invoices/personal-data';
import { THEIR_PAYMENTS } from '../../payments/personal-data';
import { eraseTexts } from '../../search/index-texts';
import { SEARCHED_BANK_LINES } from '../bank-line-list';
import { BankLine } from '../bank-line.entity';
import { BankRule } from './bank-rule.entity';
import { snapshotOf } from './rules';

const LEARNED = 'FROM matched_postings WHERE tenant_id = $1 AND customer_id = $2 AND payer_account IS NOT NULL';

function linesMatchedTo(transactions: string): string {
  const lines = `SELECT bank_line_id FROM matched_postings
    WHERE tenant_id = $1 AND transaction_sequence = theirs.transaction_sequence`;
  return `SELECT DISTINCT bank_line_id AS id FROM (${transactions}) AS theirs, LATERAL ${plannedApart(lines)} AS line`;
}

const LINES_OF_PAYMENT = linesMatchedTo(
  'SELECT transaction_sequence FROM movements WHERE tenant_id = $1 AND payment_id = wanted',
);

/** The accounts from which they have paid, which suggest them for later lines. */
const payerAccounts: Holding = {
  name: 'payer accounts',
  records: 'SELECT id FROM customers WHERE tenant_id = $1 AND id = $2',
  identifiers: `SELECT payer_account AS text ${LEARNED}`,
  othersIdentifiers: `SELECT DISTINCT payer_account AS text ${LEARNED.replace('$2', 'wanted')}`,
  erase: (transaction, ids) =>
    updateEach(
      transaction,
      ['matched_postings', 'customer_id'],
      ids,
      'payer_account = NULL',
      'payer_account IS NOT NULL',
    ),
  unerased: `SELECT bank_line_id AS id ${LEARNED}`,
  exported: { 'bank-accounts': `SELECT DISTINCT payer_account AS number ${LEARNED.replace('$2', 'wanted')}` },
};

/** A batch holds others' payments too, so only their own items of it are given. */
const readLines: NonNullable<Holding['exported']>[string] = async (transaction, ids, { isNamedIn }) =>
  (await transaction.findAll(BankLine, 'id', ids)).map((line) => ({
    id: line.id,
    booked_on: line.bookedOn,
    amount: line.amount,
    currency: line.currency,
    text: line.text,
    counterparty: line.counterparty,
    counterparty_account: line.counterpartyAccount,
    bank_reference: line.bankReference,
    end_to_end_id: line.endToEndId,
    items: line.items?.filter((item) =>
      Object.values(item).some((value) => typeof value === 'string' && isNamedIn(value)),
    ),
  }));

const matchedLines: Holding = {
  name: 'matched bank lines',
  records: THEIR_PAYMENTS,
  pick: idsFrom(LINES_OF_PAYMENT),
  erase: (transaction, ids) => eraseTexts(transaction, SEARCHED_BANK_LINES, ids),
  kept: [
    {
      what: 'Bank lines',
      why: "They are the bank's statements, which the law makes a firm keep. Lines that are matched to nobody stay too.",
      rows: linesMatchedTo(THEIR_TRANSACTIONS),
    },
  ],
  exported: { 'bank-lines': readLines, 'bank-matches': rowsIn('bank_matches', 'bank_line_id') },
};

const namingLines: Holding = {
  name: 'bank lines',
  records: 'SELECT id FROM bank_lines WHERE tenant_id = $1',
  portionSize: 2_000,
  pick: namingIn(`
    SELECT array_to_string(${SEARCHED_BANK_LINES.texts}, ';') AS text FROM bank_lines AS item
    WHERE tenant_id = $1 AND id = wanted
    UNION ALL ${textsInEvents('reason')} AND type = 'bank_line.ignored'`),
  erase: (transaction, ids) => eraseTexts(transaction, SEARCHED_BANK_LINES, ids),
  events: "event.type = 'bank_line.ignored'",
  exported: { 'found-by-name/bank-lines': readLines },
};

const rules: Holding = {
  name: 'bank rules',
  records: 'SELECT id FROM bank_rules WHERE tenant_id = $1',
  pick: namingIn(textsInEvents('name', 'text', 'counterparty')),

  // A rule that has lost a condition would fit other money, so it is deleted. One that only used to name them stays.
  async close(books, ids, { isNamedIn }) {
    for (const rule of await books.transaction.findAll(BankRule, 'id', ids)) {
      if (isNamedIn(rule.name)) books.update(rule, { name: ERASED });
      if (!isNamedIn(rule.text) && !isNamedIn(rule.counterparty)) continue;
      books.update(rule, { name: ERASED, text: null, counterparty: null });
      if (rule.deletedAt) continue;
      books.update(rule, { deletedAt: books.now });
      books.emit('bank_rule.deleted', snapshotOf(rule));
    }
  },
  events: 'true',
  exported: { 'found-by-name/bank-rules': rowsIn('bank_rules') },
};

export const personalData = [payerAccounts, matchedLines, namingLines, rules];
