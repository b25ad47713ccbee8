import { postTransaction } from '../../src/features/ledger/post-transaction';
import { DAYS } from '../books';
import { cashSales } from './ledger';
import { daysAgo, type Lines, period } from './line';

const SECTION = '{ total { amount } rows { account { code } amount { amount } } }';
const AGES = '{ total { amount } over90Days { amount } }';
const STATEMENT = '{ opening { amount } closing { amount } lines { balance { amount } } }';
const INVOICED = '{ invoiced { amount } collected { amount } }';
const TAX = '{ rates { percent net { tax { amount } } } }';
const OLD_DAY = `asOf: "${daysAgo(500)}"`;

export const reports: Lines = {
  lines: [
    {
      mutation: 'postClosingEntry',
      async input(scene) {
        await scene.do(postTransaction, cashSales(1));
        return { through: daysAgo(0) };
      },
    },
    { query: 'currencies' },
    { query: `balanceSheet { assets ${SECTION} liabilities ${SECTION} }` },
    { query: `balanceSheet(${OLD_DAY}) { assets ${SECTION} }`, label: 'of an old day' },
    { query: `incomeStatement(${period(365, 365)}) { revenue ${SECTION} expenses ${SECTION} }` },
    {
      query: `incomeStatements(${period(365, 365)}, interval: MONTH) { revenue ${SECTION} expenses ${SECTION} }`,
      label: 'a year by month',
    },
    { query: 'balanceSheet { retainedEarnings { amount } currentYearEarnings { amount } }', label: 'its earnings' },
    { query: `aging ${AGES}`, grows: true },
    { query: `aging(${OLD_DAY}) ${AGES}`, label: 'of an old day', grows: true },
    { query: `agingByCustomer { nodes { customer { name } aging ${AGES} } }`, grows: true },
    { query: `agingByCustomer(${OLD_DAY}) { nodes { aging ${AGES} } }`, label: 'of an old day', grows: true },
    {
      query: `agingByCustomer(orderBy: { key: NAME, direction: ASC }) { totalCount total ${AGES} nodes { aging ${AGES} } }`,
      label: 'by name, with its total',
      grows: true,
    },
    { query: 'customerCredit { amount }' },
    { query: `customerCredit(${OLD_DAY}) { amount }`, label: 'of an old day' },
    { query: `invoicedAndCollected(${period(365)}, interval: MONTH) ${INVOICED}`, label: 'a year', grows: true },
    { query: `invoicedAndCollected(${period(30, 500)}, interval: DAY) ${INVOICED}`, label: 'a month', grows: true },
    { query: `taxReport(${period(90, 90)}) ${TAX}`, label: 'a quarter', grows: true },
    { query: `taxReport(${period(DAYS)}) ${TAX}`, label: 'three years', grows: true },
    {
      query: `taxReport(${period(90, 90)}) { buyers { vatId net { base { amount } } } }`,
      label: 'a quarter, by VAT id',
      grows: true,
    },
    { query: `account(code: "cash") { statement(${period(90)}) ${STATEMENT} }`, label: 'its statement' },
    { query: `account(code: "cash") { statement(${period(365, 500)}) ${STATEMENT} }`, label: 'an old statement' },
    { query: `customer(id: $customerId) { statement(${period(90)}) ${STATEMENT} }`, label: "a huge one's statement" },
    {
      query: `customer(id: $customerId) { statement(${period(365, 500)}) ${STATEMENT} }`,
      label: "a huge one's old statement",
    },
    { query: 'suspectRecords { nodes { id kinds } }', grows: true },
  ],
};
