// Small statements in each format, from one description. Amounts are in cents.
export const IBAN = 'DE89370400440532013000';
export const OTHER_IBAN = 'DE02120300000000202051';

export interface Line {
  on: string;
  cents: number;
  text: string;
  name?: string;
  reference?: string;
}

export interface FileOptions {
  /** Left out: the file states no balance, if its format allows that. */
  opening?: number;
  /** Left out: what the lines give. */
  closing?: number;
  account?: string;
  currency?: string;
  from?: string;
  through?: string;
}

export function decimal(cents: number, mark = '.') {
  const size = Math.abs(cents);
  return `${cents < 0 ? '-' : ''}${Math.floor(size / 100)}${mark}${String(size % 100).padStart(2, '0')}`;
}

function settled(lines: Line[], options: FileOptions) {
  const { opening, account = IBAN, currency = 'USD', from = lines[0]!.on, through = lines.at(-1)!.on } = options;
  const closing = options.closing ?? lines.reduce((balance, { cents }) => balance + cents, opening ?? 0);
  return { opening, closing, account, currency, from, through };
}

const CAMT_ELEMENTS = {
  '052': ['BkToCstmrAcctRpt', 'Rpt'],
  '053': ['BkToCstmrStmt', 'Stmt'],
  '054': ['BkToCstmrDbtCdtNtfctn', 'Ntfctn'],
};

export function camt(lines: Line[], options: FileOptions & { kind?: keyof typeof CAMT_ELEMENTS } = {}) {
  const { kind = '053' } = options;
  const { opening, closing, account, currency, from, through } = settled(lines, options);
  const [message, statement] = CAMT_ELEMENTS[kind];
  const amount = (cents: number) =>
    `<Amt Ccy="${currency}">${decimal(Math.abs(cents))}</Amt><CdtDbtInd>${cents < 0 ? 'DBIT' : 'CRDT'}</CdtDbtInd>`;
  const balance = (code: string, cents: number, day: string) =>
    `<Bal><Tp><CdOrPrtry><Cd>${code}</Cd></CdOrPrtry></Tp>${amount(cents)}<Dt><Dt>${day}</Dt></Dt></Bal>`;
  const entries = lines.map(({ on, cents, text, name, reference }) => {
    const party = cents < 0 ? 'Cdtr' : 'Dbtr';
    return `<Ntry>${amount(cents)}<Sts>BOOK</Sts><BookgDt><Dt>${on}</Dt></BookgDt>
      ${reference ? `<AcctSvcrRef>${reference}</AcctSvcrRef>` : ''}<NtryDtls><TxDtls>
      ${name ? `<RltdPties><${party}><Nm>${name}</Nm></${party}></RltdPties>` : ''}
      <RmtInf><Ustrd>${text}</Ustrd></RmtInf></TxDtls></NtryDtls></Ntry>`;
  });
  return `<?xml version="1.0" encoding="UTF-8"?>
    <Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.${kind}.001.02"><${message}><${statement}>
    <Acct><Id><IBAN>${account}</IBAN></Id><Ccy>${currency}</Ccy></Acct>
    ${opening === undefined ? '' : balance('OPBD', opening, from) + balance('CLBD', closing, through)}
    ${entries.join('\n')}</${statement}></${message}></Document>`;
}

export function mt940(lines: Line[], options: FileOptions = {}) {
  const { opening = 0, closing, account, currency, from, through } = settled(lines, options);
  const day = (iso: string) => iso.slice(2).replaceAll('-', '');
  const side = (cents: number) => (cents < 0 ? 'D' : 'C');
  const size = (cents: number) => decimal(Math.abs(cents), ',');
  return [
    `:20:STATEMENT\n:25:${account}\n:28C:1`,
    `:60F:${side(opening)}${day(from)}${currency}${size(opening)}`,
    ...lines.map(
      ({ on, cents, text, reference }) =>
        `:61:${day(on)}${side(cents)}${size(cents)}NTRFNONREF${reference ? `//${reference}` : ''}\n:86:${text}`,
    ),
    `:62F:${side(closing)}${day(through)}${currency}${size(closing)}\n-\n`,
  ].join('\n');
}

export function ofx(lines: Line[], options: FileOptions = {}) {
  const { opening, closing, account, currency, from, through } = settled(lines, options);
  const day = (iso: string) => iso.replaceAll('-', '');
  const entries = lines.map(
    ({ on, cents, text, name, reference = '' }) =>
      `<STMTTRN><TRNTYPE>OTHER<DTPOSTED>${day(on)}<TRNAMT>${decimal(cents)}<FITID>${reference}
       ${name ? `<NAME>${name}` : ''}<MEMO>${text}</STMTTRN>`,
  );
  return `OFXHEADER:100\nDATA:OFXSGML\nVERSION:102\n\n<OFX><BANKMSGSRSV1><STMTTRNRS><STMTRS><CURDEF>${currency}
    <BANKACCTFROM><ACCTID>${account}</BANKACCTFROM>
    <BANKTRANLIST><DTSTART>${day(from)}<DTEND>${day(through)}${entries.join('\n')}</BANKTRANLIST>
    ${opening === undefined ? '' : `<LEDGERBAL><BALAMT>${decimal(closing)}<DTASOF>${day(through)}</LEDGERBAL>`}
    </STMTRS></STMTTRNRS></BANKMSGSRSV1></OFX>`;
}

export function csv(lines: Line[]) {
  const rows = lines.map(({ on, cents, text, name = '' }) => `${on},${name},${text},${decimal(cents)}`);
  return ['Date,Name,Description,Amount', ...rows].join('\n');
}
