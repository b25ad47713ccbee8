import assert from 'node:assert';
import { most, percentOf, total, withoutTax } from '../units';
import { debtOf, EXCHANGED, type Facts, type Party } from './facts';
import type { Market } from './market';

const EXEMPTIONS = ['EXEMPT', 'REVERSE_CHARGE'];
export const PERCENTS = ['0', '5', '9.975', '20'];
/** Each exemption is declared apart, like a rate of its own. */
export const TAX_RATES = [...PERCENTS, ...EXEMPTIONS];
export const REVENUE_ACCOUNTS = ['revenue', 'goods'];

export function percentAt(rate: string) {
  return EXEMPTIONS.includes(rate) ? '0' : rate;
}

export function exemptionAt(rate: string) {
  return EXEMPTIONS.includes(rate) ? rate : undefined;
}

/** Its price includes tax if those of its sale do. */
export interface Line {
  price: bigint;
  rate: string;
}

/** What a document says about one rate. The base includes the platform fee. */
interface Taxed {
  rate: string;
  base: bigint;
  amount: bigint;
}

interface Document {
  platformFee: bigint;
  taxes: Taxed[];
  /** What it says each line comes to without tax. An import has none. */
  lines?: { net: bigint; accountCode: string | null }[];
  /** Its tax in the firm's own currency, if it has to state that. */
  convertedTax?: { amount: bigint; taxes: Taxed[] } | null;
}

export interface Terms {
  feePercent: string;
  isGross: boolean;
}

export interface Sale extends Party, Terms {
  id: string;
  isImported: boolean;
  charged: Document;
  creditNotes: Document[];
  day: string;
  /** At which its tax was converted. */
  rate?: bigint;
}

/** Fee and tax are each rounded once for a rate. */
export function price(lines: Line[], { feePercent, isGross }: Terms): Document {
  const rates = TAX_RATES.map((rate) => {
    const percent = percentAt(rate);
    const listed = total(lines.filter((line) => line.rate === rate).map((line) => line.price));
    const withFee = listed + percentOf(listed, feePercent);
    if (!isGross) return { rate, fee: withFee - listed, base: withFee, amount: percentOf(withFee, percent) };
    const base = withoutTax(withFee, percent);
    return { rate, fee: base - withoutTax(listed, percent), base, amount: withFee - base };
  });
  return { platformFee: total(rates.map(({ fee }) => fee)), taxes: rates };
}

export function priceIncludingTax(gross: bigint, rate: string): Document {
  return price([{ price: gross, rate }], { feePercent: '0', isGross: true });
}

function inAccount(code: string, ...documents: Document[]) {
  const lines = documents.flatMap(({ lines = [] }) => lines);
  return total(lines.filter(({ accountCode }) => (accountCode ?? 'revenue') === code).map(({ net }) => net));
}

export function totalOf(...documents: Document[]) {
  return total(documents.flatMap(({ taxes }) => taxes.map(({ base, amount }) => base + amount)));
}

function taxOf(...documents: Document[]) {
  return total(documents.flatMap(({ taxes }) => taxes.map(({ amount }) => amount)));
}

export function atRate(rate: string, ...documents: Pick<Document, 'taxes'>[]) {
  const taxes = documents.flatMap(({ taxes }) => taxes.filter((tax) => tax.rate === rate));
  return { base: total(taxes.map(({ base }) => base)), tax: total(taxes.map(({ amount }) => amount)) };
}

/** Prices each sale itself, and takes credit notes as the books print them, if they are lawful. */
export class TaxOffice {
  readonly sales = new Map<string, Sale>();
  /** From then on, the tax of a foreign sale is converted on the day of the sale. */
  wantsOwnCurrency = false;

  constructor(
    private readonly facts: Facts,
    private readonly market: Market,
  ) {}

  charge(details: Omit<Sale, 'creditNotes' | 'day'>, day: string) {
    const sale: Sale = { ...details, creditNotes: [], day };
    const { currency, charged, isImported } = sale;
    const isTaxed = !isImported && charged.taxes.some(({ amount }) => amount !== 0n);
    if (this.wantsOwnCurrency && isTaxed && currency !== this.market.home) sale.rate = this.market.rate(currency, day);
    this.checkConverted(sale, [charged], 0n);
    this.sales.set(sale.id, sale);
    this.bill(sale, 1n, day);
  }

  cancel(sale: Sale, day: string) {
    this.bill(sale, -1n, day);
  }

  giveBack(sale: Sale, note: Document, day: string) {
    sale.creditNotes.push(note);
    this.declare(sale, note, -1n, day);
    const left = totalOf(sale.charged) - totalOf(...sale.creditNotes);
    assert(left >= 0n && totalOf(note) > 0n, `A credit note of ${totalOf(note)} leaves ${left} of its invoice`);

    // A gross price is split once, on its invoice, and each line and the fee then give back their own share.
    const slack = sale.isGross ? BigInt(sale.charged.lines!.length + 1) : 0n;
    for (const rate of TAX_RATES) {
      const [charged, given] = [atRate(rate, sale.charged), atRate(rate, ...sale.creditNotes)];
      const figures = `at ${rate}, ${charged.tax} was charged on ${charged.base} and ${given.tax} given back on ${given.base}`;
      const rounding = given.tax - percentOf(given.base, percentAt(rate));
      assert(
        rounding * rounding <= (sale.isImported ? 1n : slack * slack),
        `Tax is given back at another rate: ${figures}`,
      );
      assert(given.tax <= most(charged.tax, 0n) + slack, `More tax is given back than was charged: ${figures}`);
      const isEven = given.base === charged.base && given.tax === charged.tax;
      assert(left > 0n || isEven, `A wholly credited invoice leaves something behind: ${figures}`);
    }
    for (const code of left > 0n || sale.isImported ? [] : REVENUE_ACCOUNTS) {
      const stays = inAccount(code, sale.charged) - inAccount(code, ...sale.creditNotes);
      assert(stays === 0n, `A wholly credited invoice leaves ${stays} in ${code}`);
    }
    this.checkConverted(sale, sale.creditNotes, left > 0n ? BigInt(sale.creditNotes.length) : 0n);
    for (const rate of left === 0n && sale.rate ? TAX_RATES : []) {
      const given = atRate(rate, ...sale.creditNotes.map(({ convertedTax }) => convertedTax!));
      assert.deepEqual(given, atRate(rate, sale.charged.convertedTax!), `Converted tax is left behind at ${rate}`);
    }
  }

  /** The documents state their tax at the sale's rate. Each may round, and may share that out among its rates. */
  private checkConverted({ currency, rate }: Sale, documents: Document[], slack: bigint) {
    const stated = documents.flatMap(({ convertedTax }) => convertedTax ?? []);
    assert(stated.length === (rate ? documents.length : 0), 'Tax is stated in the wrong currency');
    if (!rate) return;
    const isNear = (converted: bigint, amount: bigint, limit: bigint) =>
      (converted - this.market.atRate(amount, currency, rate)) ** 2n <= limit * limit;
    assert(isNear(total(stated.map(({ amount }) => amount)), taxOf(...documents), slack), 'Tax is converted wrongly');
    for (const name of TAX_RATES)
      for (const figure of ['base', 'tax'] as const) {
        const [converted, own] = [atRate(name, ...stated)[figure], atRate(name, ...documents)[figure]];
        assert(isNear(converted, own, BigInt(documents.length + 1)), `The ${figure} at ${name} is converted wrongly`);
      }
  }

  /** An imported sale was declared from the books that it came from. */
  private bill(sale: Sale, sign: bigint, day: string) {
    if (!sale.isImported) return this.declare(sale, sale.charged, sign, day);
    const amount = sign * totalOf(sale.charged);
    this.facts.add(sale.currency, day, { [debtOf(sale)]: amount, 'opening-balances': -amount }, sale.day);
  }

  private declare(sale: Sale, document: Document, sign: bigint, day: string) {
    const add = (amounts: Record<string, bigint>) => this.facts.add(sale.currency, day, amounts, sale.day);
    const [gross, fee] = [sign * totalOf(document), sign * document.platformFee];
    add({ [debtOf(sale)]: gross, invoiced: gross, 'fee-revenue': -fee });
    for (const code of REVENUE_ACCOUNTS) add({ [code]: -sign * inAccount(code, document) });
    const [currency, { taxes }] = document.convertedTax
      ? [this.market.home, document.convertedTax]
      : [sale.currency, document];
    add({ [EXCHANGED]: -sign * taxOf(document) });
    for (const { rate, ...taxed } of taxes) {
      const [base, tax] = [sign * taxed.base, sign * taxed.amount];
      const owed = { 'tax-payable': -tax, [EXCHANGED]: tax, [`base at ${rate}`]: base, [`tax at ${rate}`]: tax };
      this.facts.add(currency, day, owed, sale.day);
    }
    const nets = total(document.lines!.map(({ net }) => net)) + document.platformFee;
    assert(nets === total(document.taxes.map(({ base }) => base)), 'The lines and the fee do not add up to the bases');
  }
}
