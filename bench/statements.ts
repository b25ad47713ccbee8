import { randomUUID } from 'node:crypto';
import { formatAmount } from '../src/platform/values/money';
import { type Firm, TODAY, USD } from './books';
import type { Server } from './lab';

export interface Credit {
  amount: bigint;
  payer: string;
  text: string;
}

/** Today's camt.053, which is the wordiest format. */
export function camtOf(credits: Credit[]): string {
  const amountOf = (amount: bigint): string =>
    `<Amt Ccy="USD">${formatAmount(amount, USD)}</Amt><CdtDbtInd>CRDT</CdtDbtInd>`;
  const entries = credits.map(
    ({ amount, payer, text }) => `
      <Ntry>${amountOf(amount)}<Sts>BOOK</Sts><BookgDt><Dt>${TODAY}</Dt></BookgDt><ValDt><Dt>${TODAY}</Dt></ValDt>
        <AcctSvcrRef>${randomUUID()}</AcctSvcrRef>
        <NtryDtls><TxDtls>
          <RltdPties><Dbtr><Nm>${payer}</Nm></Dbtr></RltdPties><RmtInf><Ustrd>${text}</Ustrd></RmtInf>
        </TxDtls></NtryDtls>
      </Ntry>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
    <Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.02"><BkToCstmrStmt><Stmt>
      <Acct><Ccy>USD</Ccy></Acct>${entries.join('')}
    </Stmt></BkToCstmrStmt></Document>`;
}

/** Gives the upload's id. */
export async function upload({ url }: Server, { apiKey }: Firm, body: string): Promise<string> {
  const headers = { authorization: `Bearer ${apiKey}` };
  const response = await fetch(new URL('/uploads', url), { method: 'POST', headers, body });
  if (!response.ok) throw new Error(await response.text());
  return ((await response.json()) as { id: string }).id;
}
