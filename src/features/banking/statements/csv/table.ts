// Which column of a bank's file is which, where the headings do not settle it.
import { CURRENCIES } from '../../../../platform/values/currency';
import { type Column, describeColumn, type Mapping } from '../../../spreadsheets/mapping';
import { readNumber } from '../../../spreadsheets/numbers';
import type { Table } from '../../../spreadsheets/table';
import { fold, quoted, wordSet } from '../../../spreadsheets/words';
import { type BankField, FIELDS, NET_AMOUNT } from './fields';
import { sideNamed, soundsLikeMoneyOut, statusNamed } from './vocabulary';

type BankMapping = Mapping<BankField>;
type BankColumn = Column<BankField>;

const FOREIGN = /orig|foreign|local|fremd|urspr|oorspr|vreemd|trang|extranj|ester/i;
const CARD_HEADING =
  /card ?(member|holder|n[or]|number|used)|karten(inhaber|n)|kreditkarte|kaart(houder|lid|nummer)|titulaire de la carte/i;
const CARD_PAID_OFF = /payment.{0,15}thank you/i;
const NET = wordSet(NET_AMOUNT);
/** The account's holder can change some of these, and the line would then be taken for a new one. */
const NOT_THE_PAYERS_TEXT = /[ck]at[eé]gor|tags|labels|time|zeit|currency|währung|account|konto|card/i;

export const BANK_TABLE: Table<BankField> = {
  fields: FIELDS,
  completeMapping(mapping) {
    dropMisleadingHeadings(mapping);
    findDate(mapping);
    findAmounts(mapping);
    findFee(mapping);
    findStatus(mapping);
    findCurrency(mapping);
    findText(mapping);
  },
};

function dropMisleadingHeadings(mapping: BankMapping): void {
  for (const column of mapping.columns) {
    const { field, kind, samples, decidedBy } = column;
    if (!field || decidedBy !== 'heading' || kind === 'empty') continue;
    // "Valuta" is the value date in German, and the currency in Italian and Dutch.
    if (field === 'valueOn' && kind !== 'date') {
      mapping.release(column);
      if (fold(column.heading) === 'valuta' && !mapping.has('currency')) mapping.infer('currency', column);
    }
    if (field === 'status' && !samples.some(statusNamed)) mapping.release(column);
    if (field === 'direction' && kind === 'number') mapping.release(column);
  }
}

function findDate(mapping: BankMapping): void {
  const [valueDate] = mapping.columnsOf('valueOn');
  if (!mapping.has('bookedOn') && valueDate && mapping.undecided('date').length === 0)
    mapping.infer('bookedOn', valueDate);
  mapping.require('bookedOn');
}

function findAmounts(mapping: BankMapping): void {
  const [amount] = mapping.columnsOf('amount');
  const sides = [...mapping.columnsOf('debit'), ...mapping.columnsOf('credit')];
  if (amount && sides.length > 0) {
    const prefersSides = amount.decidedBy !== 'user' && (sides.length === 2 || sides[0]?.decidedBy === 'user');
    for (const column of prefersSides ? [amount] : sides) if (column.decidedBy !== 'user') mapping.release(column);
  }
  if (mapping.has('debit') !== mapping.has('credit')) findOtherSide(mapping);
  if (mapping.has('debit') || mapping.has('credit')) return;
  if (!mapping.has('amount') && findSides(mapping)) return;
  mapping.require('amount');
  findDirection(mapping);
  doubtCardSigns(mapping);
}

/** Beside "Deposits", the money out may stand under a heading that we do not know. */
function findOtherSide(mapping: BankMapping): void {
  const [known] = [...mapping.columnsOf('debit'), ...mapping.columnsOf('credit')];
  if (known?.decidedBy !== 'heading') return;
  const filled = ({ samples }: BankColumn): number => samples.filter((cell) => /[1-9]/.test(cell)).length;
  const other = mapping
    .undecided('number')
    .find((column) => filled(column) > 0 && filled(column) < rowsSampled(mapping));
  if (!other || filled(known) === rowsSampled(mapping)) return;
  const field = known.field === 'debit' ? 'credit' : 'debit';
  const { label } = FIELDS[field];
  ask(mapping, `Is ${describeColumn(other)} ${label.toLowerCase()}?`, [
    [label, [other, field]],
    ['No, leave it out', [other, null]],
  ]);
}

/** Two columns of numbers that share the rows between them are money in and money out, in some order. */
function findSides(mapping: BankMapping): boolean {
  const rows = rowsSampled(mapping);
  const [one, other, ...more] = mapping.undecided('number').filter(({ samples }) => samples.length < rows);
  if (!one || !other || more.length > 0 || one.samples.length + other.samples.length !== rows) return false;
  const [negative, ...alsoNegative] = [one, other].filter(({ samples }) => samples.every(isNegative));
  if (negative && alsoNegative.length === 0) {
    for (const column of [one, other]) mapping.infer(column === negative ? 'debit' : 'credit', column);
    return true;
  }
  const outIs = (debit: BankColumn, credit: BankColumn): Answer => [
    `Money out is ${describeColumn(debit)}`,
    [debit, 'debit'],
    [credit, 'credit'],
  ];
  ask(mapping, `Which of ${describeColumn(one)} and ${describeColumn(other)} is money out, and which is money in?`, [
    outIs(one, other),
    outIs(other, one),
  ]);
  return true;
}

/** Where amounts have no sign, another column may give it. */
function findDirection(mapping: BankMapping): void {
  const [amount] = mapping.columnsOf('amount');
  if (!amount || mapping.has('direction')) return;
  const signed = amount.samples.filter(hasSign).length;
  const others = mapping.columns.filter(
    ({ decidedBy, field }) => !decidedBy || (field === 'text' && decidedBy !== 'user'),
  );
  const direction = others.find(({ samples, field }) => {
    const sides = samples.map(sideNamed).filter(Boolean);
    const debits = sides.filter((side) => side === 'debit').length;
    const isNeeded = signed === 0 || signed * 2 < debits;
    return isNeeded && sides.length * 2 > samples.length && (!field || (debits > 0 && sides.length === samples.length));
  });
  if (direction) {
    mapping.infer('direction', direction);
    return;
  }

  // It may be one of two columns, the other being empty in this file, or have its sign in a code that we do not know.
  const mayBeOneSide =
    amount.heading !== '' ||
    others.some(({ kind, samples }) => kind !== 'number' && samples.every(({ length }) => length <= 3));
  // A running balance would show a wrong sign.
  const kinds = mapping.has('balance') ? [] : mapping.undecided('text').flatMap(({ samples }) => samples);
  const outgoing = kinds.find(soundsLikeMoneyOut);
  const isInDoubt =
    amount.decidedBy === 'content' ? mayBeOneSide || outgoing : amount.decidedBy === 'heading' && outgoing;
  if (signed > 0 || !isInDoubt) return;
  const advice = outgoing
    ? ` A row says ${quoted(outgoing)}. If there are both, give money out a minus in the file.`
    : '';
  ask(mapping, `The amounts in ${describeColumn(amount)} have no sign. Are they money in or money out?${advice}`, [
    ['Money in', [amount, 'amount']],
    ['Money out', [amount, 'debit']],
  ]);
}

/** Some cards list purchases above zero, and what pays the card off below. A running balance would show that. */
function doubtCardSigns(mapping: BankMapping): void {
  const [amount] = mapping.columnsOf('amount');
  if (!amount || amount.decidedBy === 'user' || mapping.questions.length > 0) return;
  if (mapping.has('direction') || mapping.has('balance')) return;
  const isCard = mapping.columns.some(
    ({ heading, samples }) => CARD_HEADING.test(heading) || samples.some((cell) => CARD_PAID_OFF.test(cell)),
  );
  if (!isCard || amount.samples.filter(isNegative).length * 2 > amount.samples.length) return;
  ask(
    mapping,
    `This looks like a card's file. Are the amounts above zero in ${describeColumn(amount)} money in, or purchases?`,
    [
      ['Money in', [amount, 'amount']],
      ['Purchases', [amount, 'debit']],
    ],
  );
}

function findFee(mapping: BankMapping): void {
  const [fee] = mapping.columnsOf('fee');
  if (fee?.decidedBy !== 'heading' || mapping.questions.length > 0) return;
  if (mapping.columnsOf('amount').some(({ heading }) => NET.has(fold(heading)))) mapping.infer('includedFee', fee);
  // A running balance would show it, if the fee were not on top.
  else if (!mapping.has('balance')) {
    ask(mapping, `Is the fee in ${describeColumn(fee)} taken on top of the amount, or is it within it?`, [
      ['On top of the amount', [fee, 'fee']],
      ['Within the amount', [fee, 'includedFee']],
    ]);
  }
}

function findStatus(mapping: BankMapping): void {
  const status = mapping.undecided('text').find(({ samples }) => samples.every(statusNamed));
  if (status && !mapping.has('status')) mapping.infer('status', status);
}

function findCurrency(mapping: BankMapping): void {
  const [only, ...others] = mapping
    .undecided('text')
    .filter(({ samples }) => samples.length === rowsSampled(mapping) && new Set(samples).size === 1)
    .filter(({ heading, samples }) => CURRENCIES.some((code) => code === samples[0]) && !FOREIGN.test(heading));
  if (only && others.length === 0 && !mapping.has('currency')) mapping.infer('currency', only);
}

/** With no column that is known to hold it, an invoice's number may be in any. */
function findText(mapping: BankMapping): void {
  if (mapping.has('text') || mapping.questions.length > 0) return;
  for (const column of [...mapping.undecided('text'), ...mapping.undecided('empty')]) {
    if (!NOT_THE_PAYERS_TEXT.test(column.heading)) mapping.infer('text', column);
  }
}

function rowsSampled(mapping: BankMapping): number {
  return Math.max(...mapping.columns.map(({ samples }) => samples.length));
}

function hasSign(cell: string): boolean {
  return isNegative(cell) || cell.includes('+') || readNumber(cell)?.side !== undefined;
}

function isNegative(cell: string): boolean {
  return Object.values(readNumber(cell)?.values ?? {}).some((value) => value.startsWith('-'));
}

type Answer = [label: string, ...choices: [BankColumn, BankField | null][]];

function ask(mapping: BankMapping, message: string, answers: Answer[]): void {
  mapping.questions.push({
    about: 'columns',
    message,
    answers: answers.map(([label, ...choices]) => ({
      label,
      layout: { columns: choices.map(([{ number }, field]) => ({ number, field })) },
    })),
  });
}
