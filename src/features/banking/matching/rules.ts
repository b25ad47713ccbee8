import { pick } from '../../../platform/values/collections';
import { MAX_PLACES, scale } from '../../../platform/values/decimal';
import { found, Refusal } from '../../../platform/values/refusal';
import type { Books } from '../../../platform/writer/books';
import type { Snapshot } from '../../../platform/writer/event.entity';
import type { Operation } from '../../../platform/writer/operation';
import type { AccountUse } from '../../ledger/account-uses';
import { Account } from '../../ledger/account.entity';
import { refuseControlAccount, refuseUnpostable } from '../../ledger/postable';
import { loadBankAccount } from '../bank-accounts';
import { BankRuleIdInput, CreateBankRuleInput, UpdateBankRuleInput } from './api/rule.types';
import { BankRule } from './bank-rule.entity';
import { findRules } from './fitting-rules';
import { markForExamining } from './waiting-lines';

/** They are listed on one page, and each is tried on every line. */
export const MAX_RULES = 250;

interface Result {
  bankRule: BankRule;
}

const returns = { bankRule: BankRule };

export const createBankRule: Operation<CreateBankRuleInput, Result> = {
  name: 'createBankRule',
  input: CreateBankRuleInput,
  returns,

  async decide(books, input) {
    if ((await findRules(books.transaction)).length >= MAX_RULES) {
      throw new Refusal('INVALID_INPUT', [], `A tenant has at most ${MAX_RULES} rules. Delete one first.`);
    }
    const bankRule = books.insert(BankRule, {
      id: books.newId(BankRule),
      ...pick(input, ['name', 'direction', 'accountCode']),
      bankAccountId: input.bankAccountId ?? null,
      text: input.text ?? null,
      counterparty: input.counterparty ?? null,
      minimum: input.minimum ?? null,
      maximum: input.maximum ?? null,
      isAutomatic: input.isAutomatic ?? true,
      deletedAt: null,
    });
    await putInForce(books, bankRule);
    books.emit('bank_rule.created', snapshotOf(bankRule));
    return { bankRule };
  },
};

export const updateBankRule: Operation<UpdateBankRuleInput, Result> = {
  name: 'updateBankRule',
  input: UpdateBankRuleInput,
  returns,

  async decide(books, { ruleId, ...changes }) {
    const bankRule = await loadRule(books, ruleId);
    books.update(bankRule, changes);
    await putInForce(books, bankRule);
    books.emit('bank_rule.updated', snapshotOf(bankRule));
    return { bankRule };
  },
};

export const deleteBankRule: Operation<BankRuleIdInput, Result> = {
  name: 'deleteBankRule',
  input: BankRuleIdInput,
  returns,

  async decide(books, { ruleId }) {
    const bankRule = await loadRule(books, ruleId);
    books.update(bankRule, { deletedAt: books.now });
    books.emit('bank_rule.deleted', snapshotOf(bankRule));
    return { bankRule };
  },
};

async function loadRule({ transaction }: Books, id: string): Promise<BankRule> {
  const rule = await transaction.find(BankRule, id);
  return found(rule?.deletedAt ? undefined : rule, 'rule', ['ruleId']);
}

/** Checks the rule as a whole, and has it tried on the lines that wait. */
async function putInForce(books: Books, rule: BankRule): Promise<void> {
  const { text, counterparty, minimum, maximum, accountCode, bankAccountId } = rule;
  if (text === null && counterparty === null) {
    throw new Refusal(
      'INVALID_INPUT',
      ['text'],
      'Give a text or a counterparty. Otherwise the rule would fit unknown money.',
    );
  }
  if (minimum !== null && maximum !== null && scale(minimum, MAX_PLACES) > scale(maximum, MAX_PLACES)) {
    throw new Refusal('INVALID_INPUT', ['maximum'], 'maximum must not be below minimum.');
  }
  const [account] = await books.transaction.findAll(Account, 'code', [accountCode]);
  refuseUnpostable(found(account, 'account', ['accountCode']), ['accountCode']);
  refuseControlAccount(accountCode, ['accountCode']);
  if (bankAccountId !== null && (await loadBankAccount(books, bankAccountId)).accountCode === accountCode) {
    throw new Refusal(
      'INVALID_INPUT',
      ['accountCode'],
      `${accountCode} is that bank account's own. Name the other side.`,
    );
  }
  if (rule.isAutomatic) await markForExamining(books, bankAccountId);
}

export const accountsOfRules: AccountUse = async (transaction) => {
  const rules = await transaction.select(BankRule).andWhere('item.deleted_at IS NULL').getMany();
  return rules.map(({ id, accountCode }) => [accountCode, `is the account of the bank rule ${id}`]);
};

export function snapshotOf({ tenantId, deletedAt, ...rule }: BankRule): Snapshot {
  return rule;
}
