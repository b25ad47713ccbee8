import { type FieldDefinitionNode, type InputValueDefinitionNode, parse, print, visit } from 'graphql';
import { capitalized } from '../values/words';

/** schema.graphql without its descriptions, which the build puts in. */
declare const API_SCHEMA: string;

/** Where the dashboard's button does not have the mutation's name. */
const BUTTONS: Partial<Record<string, string>> = {
  allocatePayment: 'Apply to invoices',
  postTransaction: 'New journal entry',
  refundPayment: 'Refund',
  reopenPeriod: 'Reopen',
  replacePaymentPageUrl: 'Replace link',
  restoreAccount: 'Bring back',
  settleInvoice: 'Pay',
};

const ACRONYMS = /\b(api|bic|iban|id|jpeg|pdf|png|ubl|url|vat|xml)\b/g;

let glossary: Map<string, string> | undefined;

/** Words for a name of the schema that is no plain word already: `unitPrice`, `recordPayment` or `WRITTEN_OFF`. */
export function wordsFor(name: string): string | undefined {
  glossary ??= readGlossary();
  return /[A-Z]/.test(name) ? glossary.get(name) : undefined;
}

function readGlossary(): Map<string, string> {
  const words = new Map<string, string>();
  const buttons = new Map<string, string>();
  function addField({ name: { value }, type }: FieldDefinitionNode | InputValueDefinitionNode): void {
    // People choose a customer, not a customer's id.
    words.set(value, wordsOf(/\bID\b/.test(print(type)) ? value.replace(/Id(s?)$/, '$1') : value));
  }
  visit(parse(API_SCHEMA), {
    FieldDefinition: addField,
    InputValueDefinition: addField,
    EnumValueDefinition: ({ name: { value } }) => void words.set(value, wordsOf(value)),
    ObjectTypeDefinition({ name: type, fields = [] }) {
      if (type.value === 'Mutation')
        for (const { name } of fields) buttons.set(name.value, `“${buttonFor(name.value)}”`);
    },
  });
  return new Map([...words, ...buttons]);
}

function buttonFor(mutation: string): string {
  const words = wordsOf(mutation)
    .replace(/^create /, 'new ')
    .replace(/^update /, 'edit ');
  return BUTTONS[mutation] ?? capitalized(words);
}

function wordsOf(name: string): string {
  return name
    .replace(/(?<=[a-z])(?=[A-Z])|_/g, ' ')
    .toLowerCase()
    .replace(ACRONYMS, (acronym) => acronym.toUpperCase());
}
