// Reads a route's query or the command's options. Nothing is ignored, or a misspelt filter would export everything.
import { create } from '../database/entity';
import { parseChoice, type TextArgument, textArgumentsOf } from '../graphql/text-arguments';
import { pluck } from '../values/collections';
import { spreadsheetCsv } from '../values/csv-style';
import { parseCurrency } from '../values/currency';
import { parseDay } from '../values/dates';
import { BadInputError } from '../values/errors';
import { checkArgument } from '../writer/input-errors';
import type { Export, ExportOptions } from './export';
import type { ExportedList, ListChoice } from './listed-records';

type Given = Record<string, unknown>;

const DIRECTIONS = ['ASC', 'DESC'] as const;

export function readExportParameters(
  { name, list, isUndated, takesCurrency, isOfOneCustomer }: Export,
  given: Given,
): Pick<ExportOptions, 'from' | 'through' | 'currency' | 'customerId' | 'style' | 'choice'> {
  const known = isUndated ? [] : ['from', 'through'];
  if (isOfOneCustomer) known.push('customerId');
  else if (/\.(csv|zip)$/.test(name)) known.push('spreadsheet');
  if (takesCurrency) known.push('currency');
  if (list) known.push(...pluck(listParametersOf(list), 'name'));
  const unknown = Object.keys(given).find((parameter) => !known.includes(parameter));
  if (unknown !== undefined) {
    throw new BadInputError(`${name} has no parameter ${JSON.stringify(unknown)}. It takes ${known.join(', ')}.`);
  }

  const [from, through] = [read(given, 'from', parseDay), read(given, 'through', parseDay)];
  if (from && through && through < from) {
    throw new BadInputError(`\`through\` (${through}) must not be before \`from\` (${from}).`);
  }
  const currency = takesCurrency && read(given, 'currency', parseCurrency);
  const customerId = isOfOneCustomer && read(given, 'customerId', (text) => text.trim());
  if (isOfOneCustomer && !/^\w+$/.test(customerId ?? '')) {
    throw new BadInputError(`${name} needs \`customerId\`, the id of a customer.`);
  }
  return {
    from,
    through,
    currency,
    customerId,
    style: read(given, 'spreadsheet', spreadsheetCsv),
    choice: list && readChoice(list, given),
  };
}

export function listParametersOf({ filter, sortKeys }: ExportedList): Omit<TextArgument, 'parse'>[] {
  return [
    ...textArgumentsOf(filter),
    { name: 'orderBy', description: `One of ${sortKeys.join(', ')}.` },
    { name: 'direction', description: 'ASC, which is the default, or DESC.' },
  ];
}

/** Undefined if nothing of the list is asked for. */
function readChoice(list: ExportedList, given: Given): ListChoice | undefined {
  if (listParametersOf(list).every(({ name }) => given[name] === undefined)) return undefined;
  const values = textArgumentsOf(list.filter).map(({ name, parse }) => [name, read(given, name, parse)]);
  const filter = create(list.filter, Object.fromEntries(values) as object);
  checkArgument(filter);

  const key = read(given, 'orderBy', (text) => parseChoice(list.sortKeys, text)) ?? 'CREATED_AT';
  const direction = read(given, 'direction', (text) => parseChoice(DIRECTIONS, text)) ?? 'ASC';
  return { list, filter, order: { key, direction } };
}

function read<Value>(given: Given, parameter: string, parse: (text: string) => Value): Value | undefined {
  const value = given[parameter];
  if (value === undefined) return undefined;
  if (typeof value !== 'string') throw new BadInputError(`\`${parameter}\` is given more than once.`);
  try {
    return parse(value);
  } catch (error) {
    throw new BadInputError(`\`${parameter}\`: ${(error as Error).message}`);
  }
}
