import { IBAN, OTHER_IBAN } from '../files';
import { linesOf, read } from './read';

const amount = (value: string, direction = 'CRDT', currency = 'EUR') =>
  `<Amt Ccy="${currency}">${value}</Amt><CdtDbtInd>${direction}</CdtDbtInd>`;
const balance = (type: string, value: string, day = '2026-03-02') =>
  `<Bal><Tp><CdOrPrtry><Cd>${type}</Cd></CdOrPrtry></Tp>${value}<Dt><Dt>${day}</Dt></Dt></Bal>`;
const entry = (value: string, rest = '', status = 'BOOK') =>
  `<Ntry>${value}<Sts>${status}</Sts><BookgDt><Dt>2026-03-02</Dt></BookgDt>${rest}</Ntry>`;
const details = (...each: string[]) => `<NtryDtls>${each.map((one) => `<TxDtls>${one}</TxDtls>`).join('')}</NtryDtls>`;
const wrote = (...texts: string[]) => `<RmtInf>${texts.map((text) => `<Ustrd>${text}</Ustrd>`).join('')}</RmtInf>`;
const party = (role: string, name: string, iban: string) =>
  `<${role}><Nm>${name}</Nm></${role}><${role}Acct><Id><IBAN>${iban}</IBAN></Id></${role}Acct>`;
const statement = (body: string, name = 'Stmt', iban = IBAN) =>
  `<${name}><Acct><Id><IBAN>${iban}</IBAN></Id></Acct>\n${body}</${name}>`;
const document = (body: string, message = 'BkToCstmrStmt') =>
  `<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><${message}>${body}</${message}></Document>`;
const file = (...parts: string[]) => document(statement(parts.join('\n')));

test('a payment in version 08, with a fee, from another currency', async () => {
  const { statements, problems } = await read(
    file(
      balance('PRCD', amount('10.10', 'DBIT'), '2026-03-01'),
      balance('CLAV', amount('5000')),
      balance('CLBD', amount('887.40000')),
      `<Ntry>${amount('897.5')}<Sts><Cd>BOOK</Cd></Sts><BookgDt><DtTm>2026-03-02T23:30:00-05:00</DtTm></BookgDt>
       <ValDt><Dt>2026-03-03+01:00</Dt></ValDt><AcctSvcrRef>000123</AcctSvcrRef>${details(`
         <Refs><EndToEndId>PO-7</EndToEndId></Refs><AmtDtls><InstdAmt><Amt Ccy="USD">1000</Amt></InstdAmt></AmtDtls>
         <Chrgs><TtlChrgsAndTaxAmt Ccy="EUR">14.50</TtlChrgsAndTaxAmt><Rcrd><Amt Ccy="EUR">12.50</Amt></Rcrd>
           <Rcrd><Amt Ccy="EUR">2</Amt><ChrgInclInd>false</ChrgInclInd></Rcrd></Chrgs>
         <RltdPties><Dbtr><Pty><Nm>Müller &amp; Söhne</Nm></Pty></Dbtr>
           <DbtrAcct><Id><IBAN>${OTHER_IBAN}</IBAN></Id></DbtrAcct></RltdPties>
         <RmtInf><Ustrd><![CDATA[<INV-1>]]></Ustrd><Strd><RfrdDocInf><Nb>INV-2</Nb></RfrdDocInf>
           <CdtrRefInf><Ref>RF18539007547034</Ref></CdtrRefInf></Strd></RmtInf>`)}</Ntry>`,
    ),
  );
  expect(problems).toEqual([]);
  expect(statements).toMatchObject([
    {
      format: 'CAMT_053',
      accountNumber: IBAN,
      currency: 'EUR',
      opening: { day: '2026-03-01', amount: -1010n },
      closing: { day: '2026-03-02', amount: 88740n },
    },
  ]);
  expect(statements[0]!.lines).toEqual([
    {
      bookedOn: '2026-03-02',
      valueOn: '2026-03-03',
      amount: 89750n,
      bankReference: '000123',
      counterparty: 'Müller & Söhne',
      counterpartyAccount: OTHER_IBAN,
      text: '<INV-1> INV-2 RF18539007547034',
      endToEndId: 'PO-7',
      isReturn: false,
      charges: 1250n,
      instructed: { amount: 100000n, currency: 'USD' },
      items: [],
    },
  ]);
});

test('only booked entries are lines, in reports and notifications too', async () => {
  const entries = entry(amount('1')) + entry(amount('2'), '', 'PDNG') + entry(amount('3'), '', '<Cd>INFO</Cd>');
  for (const [format, message, name] of [
    ['CAMT_052', 'BkToCstmrAcctRpt', 'Rpt'],
    ['CAMT_054', 'BkToCstmrDbtCdtNtfctn', 'Ntfctn'],
  ]) {
    expect(await read(document(statement(entries, name), message))).toMatchObject({
      statements: [{ format, lines: [{ amount: 100n }] }],
      pending: 2,
      problems: [],
    });
  }
});

test('a return keeps its stated direction, and names the other party in whichever role', async () => {
  const returned = (debtor: string, creditor: string) =>
    entry(amount('50', 'DBIT'), `<RvslInd>true</RvslInd>${details(`<RltdPties>${debtor}${creditor}</RltdPties>`)}`);
  const lines = await linesOf(
    file(
      returned(party('Dbtr', 'Customer', OTHER_IBAN), party('Cdtr', 'Us', IBAN)),
      returned(party('Dbtr', 'Us', IBAN), party('Cdtr', 'Customer', OTHER_IBAN)),
    ),
  );
  expect(lines).toMatchObject(Array(2).fill({ amount: -5000n, isReturn: true, counterparty: 'Customer' }));
});

test('a batch is one line, which has items only if they add up to it', async () => {
  const items = details(
    `<Amt Ccy="EUR">60</Amt>${wrote('INV-1')}`,
    `<AmtDtls><TxAmt><Amt Ccy="EUR">45</Amt></TxAmt></AmtDtls>${wrote('INV-2')}`,
    amount('5', 'DBIT') + wrote('CN-1'),
  );
  expect(await linesOf(file(entry(amount('100'), items), entry(amount('99'), items)))).toMatchObject([
    { amount: 10000n, items: [{ amount: 6000n, text: 'INV-1' }, { amount: 4500n, text: 'INV-2' }, { amount: -500n }] },
    { amount: 9900n, text: 'INV-1; INV-2; CN-1', items: [] },
  ]);
});

test('a text that was cut at the end of its field is whole again, and the bank describes a line that has none', async () => {
  const lines = await linesOf(
    file(
      entry(amount('1'), details(wrote(`${'x'.repeat(133)} INV-00`, '17', 'INV-0018'))),
      entry(amount('1'), '<AcctSvcrRef>NONREF</AcctSvcrRef><AddtlNtryInf>Interest\n  March</AddtlNtryInf>'),
    ),
  );
  expect(lines).toMatchObject([
    { text: `${'x'.repeat(133)} INV-0017 INV-0018` },
    { text: 'Interest March', bankReference: null },
  ]);
});

test('several accounts, a prefix, an envelope and a declared encoding', async () => {
  const body =
    statement(entry(amount('1'), details(wrote('Straße')))) + statement(entry(amount('2')), 'Stmt', OTHER_IBAN);
  const prefixed = document(body).replace(/<(\/?)/g, '<$1c:');
  const xml = `\n<?xml version="1.0" encoding="ISO-8859-1"?><Envelope><Hdr>1</Hdr>${prefixed}</Envelope>`;
  expect(await read(Buffer.from(xml, 'latin1'))).toMatchObject({
    statements: [
      { accountNumber: IBAN, lines: [{ text: 'Straße' }] },
      { accountNumber: OTHER_IBAN, lines: [{ amount: 200n }] },
    ],
    problems: [],
  });
});

test.each([
  [file(entry(amount('1.005'))), 'Line 2: EUR has 2 decimals, but 1.005 has more.'],
  [file(entry(amount('1e3'))), 'Line 2: "1e3" is not an amount.'],
  [file(entry('<Amt Ccy="EUR">1</Amt>')), 'Line 2: CdtDbtInd must be CRDT or DBIT.'],
  [file(entry(amount('1'), '', 'MAYBE')), 'The status (Sts) is "MAYBE"'],
  [file(entry(amount('1')).replace('03-02', '02-30')), '"2026-02-30" is not a date'],
  [file(balance('OPBD', amount('1', 'CRDT', 'CHF')), entry(amount('1'))), 'not in one currency: CHF, EUR'],
  [
    file(balance('OPBD', amount('1')), balance('CLBD', amount('4')), entry(amount('2'))),
    'Its opening balance of 1.00 EUR and its lines give 3.00 EUR, but its closing balance is 4.00 EUR',
  ],
  [file(entry(amount('1'))).slice(0, -30), 'The XML is damaged or incomplete'],
  ['<Invoice><ID>1</ID></Invoice>', 'This XML is not a bank statement'],
])('problem %#', async (text, message) => {
  expect((await read(text)).problems).toEqual([expect.stringContaining(message)]);
});

test.each([
  ['BkToCstmrAcctRpt', 'Rpt', 'RptPgntn'],
  ['BkToCstmrStmt', 'Stmt', 'StmtPgntn'],
  ['BkToCstmrDbtCdtNtfctn', 'Ntfctn', 'NtfctnPgntn'],
])('%s says which of its pages is the last', async (message, name, pagination) => {
  const page = (number: number, isLast: boolean) =>
    statement(
      `<${pagination}><PgNb>${number}</PgNb><LastPgInd>${isLast}</LastPgInd></${pagination}>${entry(amount('5'))}`,
      name,
    );
  const { statements } = await read(document(page(1, false) + page(2, true), message));
  expect(statements.map(({ hasNextPage }) => hasNextPage)).toEqual([true, false]);
});
