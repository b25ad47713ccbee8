import { type Holding, idsOfCustomerIn, rowsIn } from '../../platform/personal-data';

export const THEIR_CREDIT_NOTES = idsOfCustomerIn('credit_notes');

export const personalData: Holding[] = [
  {
    name: 'credit notes',
    records: THEIR_CREDIT_NOTES,
    events: 'true',
    kept: [
      { what: 'Credit notes', why: 'The law makes a firm keep them as they were issued.', rows: THEIR_CREDIT_NOTES },
    ],
    exported: { 'credit-notes': rowsIn('credit_notes') },
  },
];
