export const DEMO_FIRM = {
  name: 'Make-Believe Studio',
  address: '1 Imaginary Avenue\nNowhere Springs 00000',
  taxId: 'XX-0000001',
  email: 'billing@make-believe.example',
  paymentInstructions: 'Transfer to the Bank of Fiction, account 0000 0000 0000, quoting the invoice number.',
};

/** `daysToPay` is each customer's habit. The last one never pays. */
export const DEMO_CUSTOMERS = [
  { name: 'Moon Cheese Imports', currency: 'USD', daysToPay: 12 },
  { name: 'Atlantis Plumbing', currency: 'USD', daysToPay: 28 },
  { name: 'Perpetual Motion Works', currency: 'USD', daysToPay: 45 },
  { name: 'Flying Carpet Freight', currency: 'USD', daysToPay: 20 },
  { name: 'Invisible Ink Press', currency: 'USD', daysToPay: 70 },
  { name: 'Cloud Nine Mattresses', currency: 'USD', daysToPay: 6 },
  { name: 'Seven-League Boots', currency: 'USD', daysToPay: 33 },
  { name: 'Luftschloß Immobilien', currency: 'EUR', daysToPay: 18 },
  { name: 'Châteaux en Espagne', currency: 'EUR', daysToPay: 50 },
  { name: '竜宮城ホテル', currency: 'JPY', daysToPay: 25 },
  { name: 'Tomorrow Never Comes Ltd', currency: 'USD', daysToPay: 999 },
] as const;

/** Prices are in whole dollars or euros. */
export const DEMO_SERVICES = [
  { description: 'Design, by the hour', price: 120n, mostUnits: 24 },
  { description: 'Development, by the hour', price: 145n, mostUnits: 40 },
  { description: 'Hosting, by the month', price: 89n, mostUnits: 3 },
  { description: 'Support plan', price: 450n, mostUnits: 1 },
  { description: 'Workshop day', price: 1_400n, mostUnits: 2 },
] as const;
