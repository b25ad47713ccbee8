// Open Financial Exchange 1 and 2, and Quicken's QFX: the statements of bank accounts and of cards.
import { parseCurrency } from '../../../../platform/values/currency';
import { BadInputError } from '../../../../platform/values/errors';
import type { Reading } from '../reading';
import type { Statement } from '../statement';
import { cleanText, textOrNull } from '../values';
import { type Tag, tagsIn } from './tags';
import { closingBalanceOf, readTransaction, type Values } from './values';

const STATEMENT = /^(CC)?STMTRS$/;
const STATEMENT_END = /^\/(CC)?STMTRS$/;
/** Some banks leave a transaction open. */
const TRANSACTION_END = /^(\/?STMTTRNP?|\/BANKTRANLISTP?|\/(CC)?STMTRS|LEDGERBAL)$/;
/** These hold tags that mean something else in another place. */
const GROUP = /^((BANK|CC)ACCTTO|(ORIG)?CURRENCY|LEDGERBAL|AVAILBAL)$/;
const MAX_VALUES = 200;

interface Part {
  line: number;
  values: Values;
}

export function isOfx(start: string): boolean {
  return (
    /^[ \t]*(OFXHEADER *:|DATA:OFXSGML)/im.test(start) || (/^\s*</.test(start) && /<\??(\w+:)?OFX[\s>]/i.test(start))
  );
}

/** What the header of OFX 1 declares. */
export function ofxEncoding(start: string): string | undefined {
  const [, encoding = '', charset = ''] = /\bENCODING: *([\w-]+)\s*CHARSET: *([\w-]+)/.exec(start) ?? [];
  if (/^(UTF-?8|UNICODE)$/i.test(encoding) || /^(NONE)?$/i.test(charset)) return undefined;
  return charset.replace(/^(?=125\d$)/, 'windows-').replace(/^(?=8859)/, 'ISO-');
}

export async function readOfx(text: string, reading: Reading): Promise<void> {
  const parser = new OfxParser(reading);
  let count = 0;
  for (const tag of tagsIn(text)) {
    if (++count % 500 === 0) await reading.pause();
    parser.add(tag);
  }
  parser.finish();
}

class OfxParser {
  private header: Part | undefined;
  private statement: Statement | undefined;
  private transaction: (Part & { isPending: boolean }) | undefined;
  private group: string | undefined;
  private hasStatement = false;
  private hasInvestments = false;
  /** Of the latest status. With 0, its message only says that all is well. */
  private statusCode = '';
  private bankMessage = '';

  constructor(private readonly reading: Reading) {}

  add({ name, value, line }: Tag): void {
    if (name === 'CODE') this.statusCode = value;
    if (name === 'MESSAGE' && this.statusCode !== '0') this.bankMessage = value;
    if (name === 'INVSTMTRS') this.hasInvestments = true;
    if (STATEMENT.test(name)) this.startStatement(line);
    const { header } = this;
    if (!header) return;

    if (TRANSACTION_END.test(name)) this.endTransaction(header);
    if (name === 'STMTTRN' || name === 'STMTTRNP') {
      this.transaction = { line, values: new Map(), isPending: name === 'STMTTRNP' };
    } else if (STATEMENT_END.test(name)) this.endStatement(header);
    else if (GROUP.test(name)) this.group = value ? undefined : name;
    else if (name.startsWith('/')) {
      if (name.slice(1) === this.group) this.group = undefined;
    } else if (value) {
      const { values } = this.transaction ?? header;
      if (values.size >= MAX_VALUES) throw new BadInputError(`Line ${line}: There are more tags here than in any OFX.`);
      values.set(this.keyOf(name), value);
    }
  }

  finish(): void {
    this.requireClosed();
    if (this.hasStatement) return;
    if (this.hasInvestments) {
      throw new BadInputError(
        "This OFX file is an investment account's statement, which cannot be read. Download its cash transactions as CSV.",
      );
    }
    const message = this.bankMessage && ` The bank's message is: ${cleanText(this.bankMessage.slice(0, 255))}`;
    throw new BadInputError(`This OFX file holds no statement of a bank account or a card.${message}`);
  }

  /** An empty group may be left open, so it takes only the tags that can be its own. */
  private keyOf(name: string): string {
    return this.group && /^(ACCTID|CURSYM|CURRATE|BALAMT|DTASOF)$/.test(name) ? `${this.group}/${name}` : name;
  }

  private requireClosed(): void {
    if (!this.header) return;
    throw new BadInputError(
      `Line ${this.header.line}: The statement has no end, so it was cut short. Download it again.`,
    );
  }

  private startStatement(line: number): void {
    this.requireClosed();
    this.reading.countStatement();
    this.header = { line, values: new Map() };
    this.hasStatement = true;
  }

  private endTransaction(header: Part): void {
    const { transaction, reading } = this;
    this.transaction = this.group = undefined;
    if (!transaction) return;
    reading.countLine();
    if (transaction.isPending || transaction.values.get('TRNTYPE') === 'HOLD') {
      reading.pending++;
      return;
    }
    const { lines, currency } = this.statementOf(header);
    reading.attempt(transaction.line, () => lines.push(readTransaction(transaction.values, currency)));
  }

  private endStatement(header: Part): void {
    const statement = this.statementOf(header);
    this.header = this.statement = undefined;
    this.reading.attempt(header.line, () => {
      statement.closing = closingBalanceOf(header.values, statement.lines, statement.currency);
    });
  }

  private statementOf({ values }: Part): Statement {
    if (this.statement) return this.statement;
    const code = values.get('CURDEF');
    const currency = code ? parseCurrency(code) : this.reading.chosenCurrency();
    const accountNumber = textOrNull(values.get('ACCTID'));
    this.statement = { format: 'OFX', accountNumber, currency, opening: null, closing: null, lines: [] };
    this.reading.statements.push(this.statement);
    return this.statement;
  }
}
