import { daysAgo, type Lines, period } from './line';

const A_WEEK = `from=${daysAgo(400)}&through=${daysAgo(394)}`;
const BALANCES = 'opening { amount } closing { amount }';

export const accountant: Lines = {
  lines: [
    { query: `generalLedger(${period(365)}) { account { number } ${BALANCES} converted { ${BALANCES} } }` },
    { path: '/exports/general-ledger.csv', grows: true },
    { path: `/exports/general-ledger.csv?${A_WEEK}`, label: 'a week', grows: true },
    { path: '/exports/journal.hledger', grows: true },
    { path: `/exports/archive.zip?from=${daysAgo(400)}&through=${daysAgo(400)}`, label: 'a day', grows: true },
  ],
};
