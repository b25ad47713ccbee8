import type { RowsBy } from '../../../platform/database/transaction';
import { getOrCreate } from '../../../platform/values/collections';
import type { Account, AccountType } from '../../ledger/account.entity';
import { RECEIVABLE } from '../../ledger/chart';
import { quoted } from '../../spreadsheets/words';
import { badRow } from '../importer';
import { folded, plainWords } from '../spelling';
import { accountTypeIn, standardCodeFor } from './account-words';

/** How a row names its account. */
export interface AccountMention {
  /** A code here, or a number of the firm's own chart. */
  code?: string;
  number?: string;
  name?: string;
  /** The one cell that the others were taken from, if the row has no more. */
  whole?: string;
  type?: string;
}

/** One that is to be made has no id. */
export type ChartAccount = Pick<Account, 'code' | 'name' | 'type' | 'number'> & { id?: string };

const MAX_CODE_LENGTH = 60;

/** The tenant's accounts, and those that a file's rows add. */
export class Chart {
  private readonly byCode = new Map<string, ChartAccount>();
  private readonly byNumber = new Map<string, ChartAccount[]>();
  private readonly byName = new Map<string, ChartAccount[]>();

  /** `spelledOut` has the accounts whose very codes are in the file. A sub-account is found in no other way. */
  constructor(
    topLevel: Account[],
    private readonly spelledOut: RowsBy<Account>,
  ) {
    for (const account of topLevel) this.add(account);
  }

  accountFor(mention: AccountMention): ChartAccount {
    const type = mention.type === undefined ? undefined : accountTypeIn(mention.type);
    const account = this.find(mention) ?? this.add(this.plan(mention, type));
    // "Passiva" and the like cover both.
    const sideOf = (of: AccountType): AccountType => (of === 'EQUITY' ? 'LIABILITY' : of);
    if (type && sideOf(type) !== sideOf(account.type)) {
      throw badRow(
        `The account ${account.code} has the type ${account.type} here, and ${quoted(mention.type ?? '')} in the file.`,
        'DUPLICATE',
        account.id,
      );
    }
    return account;
  }

  private find({ code, number = code, name, whole, type }: AccountMention): ChartAccount | undefined {
    const withCode = (text: string | undefined): ChartAccount[] | undefined => {
      if (text === undefined) return undefined;
      const exact = this.spelledOut.get(text);
      const account = exact && !isCoincidence(exact, name) ? exact : this.byCode.get(folded(text));
      return account && [account];
    };
    const numbered = withCode(code) ?? this.byNumber.get(folded(number ?? whole ?? ''));
    const named = (this.byName.get(folded(whole ?? '')) ?? this.byName.get(folded(name ?? '')))?.filter(
      // One name under two numbers means two accounts.
      (account) => number === undefined || account.number === null || numbered?.includes(account),
    );
    const standard = withCode(standardCodeFor(name ?? '') ?? (standardCodeFor(type ?? '') && RECEIVABLE));
    const both = numbered?.filter((account) => named?.includes(account));
    const ways = [both, numbered, withCode(whole), standard, named];
    const [only, other] = ways.find((accounts) => accounts?.length) ?? [];
    if (only && other)
      throw badRow(`It may be the account ${only.code} or ${other.code}. Write that code in its place.`);
    return only;
  }

  private plan(mention: AccountMention, type: AccountType | undefined): ChartAccount {
    const { code, name } = mention;
    if (mention.type && !type) {
      throw badRow(
        `${quoted(mention.type)} is no type of account. Write asset, liability, equity, revenue or expense.`,
      );
    }
    if (!type || !name) {
      const label = mention.whole ?? `${code ?? ''} ${name ?? ''}`;
      const advice = `Write the code of one that exists, or give ${name ? 'its type' : 'its name and type'} to have it made.`;
      throw badRow(`There is no account ${quoted(label)}. ${advice}`, 'NOT_FOUND');
    }
    const number = mention.number ?? (code && /\d/.test(code) ? code : null);
    const isEquity = type === 'LIABILITY' && /^pas+i[fv]/i.test(mention.type ?? '') && accountTypeIn(name) === 'EQUITY';
    return { code: this.freeCode(code ?? name), name, type: isEquity ? 'EQUITY' : type, number };
  }

  private freeCode(text: string): string {
    const words = /^[a-z\d.:-]+$/.test(text) ? text : plainWords(text).replace(/[^a-z\d]+/g, '-');
    const usual = words.slice(0, MAX_CODE_LENGTH).replace(/^-|-$/g, '') || 'account';
    let code = usual;
    for (let suffix = 2; this.byCode.has(folded(code)); suffix++) code = `${usual}-${suffix}`;
    return code;
  }

  private add(account: ChartAccount): ChartAccount {
    this.byCode.set(folded(account.code), account);
    getOrCreate(this.byName, folded(account.name), () => []).push(account);
    if (account.number !== null) getOrCreate(this.byNumber, folded(account.number), () => []).push(account);
    return account;
  }
}

/** Wallets may be numbered as their users are, and then one of them has the number of any account in the file. */
function isCoincidence({ code, name, parentCode }: Account, nameInFile = name): boolean {
  return parentCode !== null && !/[a-z]/i.test(code) && folded(nameInFile) !== folded(name);
}
