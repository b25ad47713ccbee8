import { examineBankLines } from '../../../src/features/banking/matching/examine-lines';
import { verifyBooks } from '../../../src/platform/verify/verify';
import { type Firm, type Reply, usd } from '../../support/firm';
import { runOnce } from '../../support/jobs';
import type { World } from '../../support/world';
import { type Bank, newBank } from '../bank';
import { IBAN } from '../files';

export interface Entry {
  amount: string;
  text?: string;
  on?: string;
  name?: string;
  iban?: string;
  charges?: string;
  /** Such as "EUR 90.00". */
  sent?: string;
  isReturn?: boolean;
  items?: Entry[];
}

export const ISSUED = '2026-03-01';
export const DAY = '2026-03-10';

const LINE = `id status match { origin rule { name } postings { id wasBooked effectiveOn amount { amount } payment { id } } }
  suggestions { kind summary input reasons { code } remainder { amount } customer { id } invoices { number } }`;

let references = 0;

/** A camt.054 with what the shared builder leaves out. Each entry has a bank reference of its own. */
export function notification(entries: Entry[], account = IBAN) {
  const amountOf = ({ amount }: Entry) =>
    `<Amt Ccy="USD">${amount.replace('-', '')}</Amt><CdtDbtInd>${amount.startsWith('-') ? 'DBIT' : 'CRDT'}</CdtDbtInd>`;
  const details = (entry: Entry) => {
    const { text = '', name, iban, charges, sent, isReturn = false } = entry;
    const party = entry.amount.startsWith('-') !== isReturn ? 'Cdtr' : 'Dbtr';
    return `<TxDtls>${amountOf(entry)}
      ${sent ? `<AmtDtls><InstdAmt><Amt Ccy="${sent.slice(0, 3)}">${sent.slice(4)}</Amt></InstdAmt></AmtDtls>` : ''}
      ${charges ? `<Chrgs><Rcrd><Amt Ccy="USD">${charges}</Amt><CdtDbtInd>DBIT</CdtDbtInd><ChrgInclInd>true</ChrgInclInd></Rcrd></Chrgs>` : ''}
      <RltdPties>${name ? `<${party}><Nm>${name.replace('&', '&amp;')}</Nm></${party}>` : ''}
      ${iban ? `<${party}Acct><Id><IBAN>${iban}</IBAN></Id></${party}Acct>` : ''}</RltdPties>
      <RmtInf><Ustrd>${text}</Ustrd></RmtInf></TxDtls>`;
  };
  const all = entries.map(
    (entry) => `<Ntry>${amountOf(entry)}<RvslInd>${entry.isReturn ?? false}</RvslInd><Sts>BOOK</Sts>
      <BookgDt><Dt>${entry.on ?? DAY}</Dt></BookgDt><AcctSvcrRef>R${++references}</AcctSvcrRef>
      <NtryDtls>${(entry.items ?? [entry]).map(details).join('')}</NtryDtls></Ntry>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?><Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.054.001.04">
    <BkToCstmrDbtCdtNtfctn><Ntfctn><Acct><Id><IBAN>${account}</IBAN></Id><Ccy>USD</Ccy></Acct>${all.join('')}</Ntfctn></BkToCstmrDbtCdtNtfctn></Document>`;
}

/** A firm with one customer and one bank account, whose ledger account is `cash`. No worker runs: `examine` does its job. */
export class Desk {
  constructor(
    readonly world: World,
    readonly firm: Firm,
    readonly bank: Bank,
    readonly customerId: string,
  ) {}

  /** Sent on `ISSUED`, as INV-000001 and so on. */
  invoice(unitPrice: string, input: object = {}) {
    return this.firm.invoice({ customerId: this.customerId, unitPrice, issuedOn: ISSUED, ...input });
  }

  async byHand(amount: string, input: object = {}) {
    const payment = {
      customerId: this.customerId,
      amount: usd(amount),
      externalId: `hand ${++references}`,
      receivedOn: DAY,
    };
    return (await this.firm.mutate('recordPayment', { ...payment, ...input }, { select: 'payment { id }' })).payment;
  }

  /** Moves an amount from the second account to the first. */
  async post(debited: string, credited: string, amount: string, effectiveOn = DAY) {
    const entries = [
      { accountCode: debited, direction: 'DEBIT', amount: usd(amount) },
      { accountCode: credited, direction: 'CREDIT', amount: usd(amount) },
    ];
    const select = 'transaction { id entries { id } }';
    return (await this.firm.mutate('postTransaction', { description: 'By hand', effectiveOn, entries }, { select }))
      .transaction;
  }

  async examine(server = this.world.server) {
    while (await runOnce(server.services, examineBankLines, this.firm.tenantId));
  }

  /** Imports these, books what is certain, and gives the new lines by day. */
  async receive(...entries: Entry[]): Promise<Reply[]> {
    await this.bank.import(notification(entries));
    await this.examine();
    return (await this.bank.lines(LINE)).slice(-entries.length);
  }

  line({ id }: Reply) {
    return this.firm.read('BankLine', id, LINE);
  }

  async match({ id }: Reply, input: object) {
    return (await this.firm.mutate('matchBankLine', { lineId: id, ...input }, { select: `bankLine { ${LINE} }` }))
      .bankLine;
  }

  async refusal({ id }: Reply, input: object) {
    return (await this.firm.attempt('matchBankLine', { lineId: id, ...input }, { select: 'bankLine { id }' }))
      .userErrors[0];
  }

  accept(line: Reply, place = 0) {
    return this.match(line, line.suggestions[place].input);
  }

  async undo({ id }: Reply, input: object = {}): Promise<string[]> {
    return (await this.firm.mutate('unmatchBankLine', { lineId: id, ...input }, { select: 'kept' })).kept;
  }

  async due({ id }: Reply) {
    return (await this.firm.read('Invoice', id, 'amountDue { amount }')).amountDue.amount;
  }

  async problems() {
    return (await verifyBooks(this.world.server.services.database, this.firm.tenantId)).problems;
  }
}

export async function newDesk(world: World) {
  const firm = await world.newFirm();
  return new Desk(world, firm, await newBank(firm), (await firm.customer({ name: 'Müller & Söhne GmbH' })).id);
}

export function reasonsOf({ reasons }: Reply) {
  return reasons.map(({ code }: Reply) => code);
}
