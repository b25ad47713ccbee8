import { randomUUID } from 'node:crypto';
import { archiveBankAccount, createBankAccount } from '../../src/features/banking/bank-accounts';
import type { BankImport } from '../../src/features/banking/bank-import.entity';
import { importBankStatement } from '../../src/features/banking/importing/import-bank-statement';
import { createAccount } from '../../src/features/ledger/create-account';
import { storeUpload } from '../../src/features/uploads/store';
import { present } from '../../src/platform/values/collections';
import { TODAY, USD } from '../books';
import { range } from '../load';
import { camtOf, type Credit } from '../statements';
import type { Lines } from './line';
import type { Scene } from './scene';

const ROWS = '{ nodes { bookedOn amount { amount } counterparty text status } }';
const STATE = 'name importedThrough bankBalance { amount } unmatchedLines gaps { from }';

let linesMade = 0n;

/** Money that names no invoice. No two have the same amount. */
export function unknownCredits(count: number): Credit[] {
  return range(count).map(() => ({ amount: 1_000_000n + ++linesMade, payer: 'A stranger', text: `Gift ${linesMade}` }));
}

/** Into the scene's own bank account. */
export async function importCredits(scene: Scene, credits: Credit[]): Promise<BankImport> {
  return (await scene.do(importBankStatement, await anImportOf(scene, camtOf(credits)))).bankImport;
}

async function anImportOf(scene: Scene, file: string): Promise<{ bankAccountId: string; uploadId: string }> {
  const services = { database: scene.books.database, clock: () => new Date() };
  const uploadId = await storeUpload(services, scene.firm.tenantId, Buffer.from(file));
  return { bankAccountId: present(scene.examples.bankAccountId), uploadId };
}

async function aNewBankAccount(scene: Scene): Promise<{ name: string; accountCode: string; currency: typeof USD }> {
  const code = `bank-${randomUUID().slice(0, 8)}`;
  await scene.do(createAccount, { code, name: 'Bank', type: 'ASSET' });
  return { name: 'Bank', accountCode: code, currency: USD };
}

async function aBankAccount(scene: Scene): Promise<{ bankAccountId: string }> {
  return { bankAccountId: (await scene.do(createBankAccount, await aNewBankAccount(scene))).bankAccount.id };
}

export const banking: Lines = {
  async examples(scene) {
    Object.assign(scene.examples, await aBankAccount(scene));
    const { firstLineId } = await importCredits(scene, unknownCredits(scene.sized(1_000)));
    const { uploadId } = await anImportOf(scene, camtOf(unknownCredits(scene.sized(50))));
    return { bankLineId: present(firstLineId), statementFileId: uploadId };
  },
  lines: [
    { query: `bankAccount(id: $bankAccountId) { ${STATE} }`, grows: true },
    { query: `bankAccounts(first: 1) { nodes { ${STATE} } }`, grows: true },
    {
      query: 'previewBankStatement(uploadId: $statementFileId) { lines { bookedOn amount { amount } text } }',
      label: '50 lines',
      grows: true,
    },
    { query: 'bankImports { nodes { added known createdAt } }' },
    { query: 'bankLine(id: $bankLineId) { text status }' },
    { query: `bankLines(status: UNMATCHED) ${ROWS}`, label: 'unmatched' },
    {
      query: `bankLines(bankAccountId: $bankAccountId, orderBy: { key: BOOKED_ON, direction: DESC }) ${ROWS}`,
      label: 'of one account, by day',
    },
    {
      query: `bankReconciliation(bankAccountId: $bankAccountId) {
        difference { amount } items { totalCount nodes { kind amount { amount } line { text } } }
      }`,
      grows: true,
    },
    { path: '/exports/bank-lines.csv', grows: true },
    { mutation: 'createBankAccount', input: aNewBankAccount },
    {
      mutation: 'updateBankAccount',
      input: ({ examples }) => ({ bankAccountId: examples.bankAccountId, name: randomUUID() }),
    },
    { mutation: 'archiveBankAccount', input: aBankAccount },
    {
      mutation: 'restoreBankAccount',
      async input(scene) {
        const input = await aBankAccount(scene);
        await scene.do(archiveBankAccount, input);
        return input;
      },
    },
    {
      mutation: 'importBankStatement',
      label: '50 lines',
      grows: true,
      input: (scene) => anImportOf(scene, camtOf(unknownCredits(scene.sized(50)))),
    },
    {
      mutation: 'withdrawBankImport',
      label: '50 lines',
      grows: true,
      input: async (scene) => ({ bankImportId: (await importCredits(scene, unknownCredits(scene.sized(50)))).id }),
    },
    {
      mutation: 'resolveBankLineDuplicate',
      async input(scene) {
        const amount = 9_000_000n + ++linesMade;
        await importCredits(scene, [{ amount: amount * 100n, payer: 'A stranger', text: 'Gift' }]);
        const again = await anImportOf(scene, `Date,Description,Amount\n${TODAY},Transfer,${amount}.00`);
        const { bankImport } = await scene.do(importBankStatement, again);
        return { lineId: bankImport.firstLineId, isDuplicate: true };
      },
    },
  ],
};
