import { getNullableType, isListType } from 'graphql';
import { DEFAULT_PAGE_SIZE, MAX_PAGE_SIZE } from '../connection';
import { DeniedError } from '../errors';
import type { PlannedField, SentValues } from '../plan';
import { MAX_BULK_ITEMS } from '../submit';

const MAX_COST = 1_000_000;
/** A count can read a whole table. It is one query however many parents it has, so pages do not multiply it. */
const COUNT_COST = 20_000;
/** For a list that has no `first`, such as an invoice's lines. */
const ASSUMED_LIST_LENGTH = 5;
/** Generous, because nothing meters introspection while it runs. */
const ASSUMED_TYPE_COUNT = 400;

/** Checks every page size, and the number of values that the reply would hold if every page were full. */
export function checkCost(rootFields: PlannedField[], sent: SentValues): void {
  const cost = costOf(rootFields, sent) + COUNT_COST * countsIn(rootFields, sent);
  if (cost > MAX_COST) {
    const message = `This operation's cost is ${cost}, and the limit is ${MAX_COST}. Nested pages multiply, and each \`totalCount\` costs ${COUNT_COST}: ask for a smaller \`first\` or fewer fields.`;
    throw new DeniedError('BAD_USER_INPUT', message);
  }
}

/** How many changes a mutation field makes. */
export function itemCount(field: PlannedField, sent: SentValues): number {
  const list = field.definition.args.find(({ type }) => isListType(getNullableType(type)));
  const items = list && sent.argument(field.node, list.name);
  const count = Array.isArray(items) ? Math.max(1, items.length) : 1;
  if (count > MAX_BULK_ITEMS)
    throw new DeniedError('BAD_USER_INPUT', `One request takes at most ${MAX_BULK_ITEMS} items.`);
  return count;
}

function costOf(fields: PlannedField[], sent: SentValues, pageSize?: number): number {
  let cost = 0;
  for (const field of sent.included(fields)) {
    cost += 1;
    if (field.children.length > 0 || field.definition.args.length > 0)
      cost += lengthOf(field, sent, pageSize) * costOf(field.children, sent, pageSizeOf(field, sent));
  }
  return cost;
}

function countsIn(fields: PlannedField[], sent: SentValues): number {
  let count = 0;
  for (const { definition, children } of sent.included(fields))
    count += definition.name === 'totalCount' ? 1 : countsIn(children, sent);
  return count;
}

function lengthOf(field: PlannedField, sent: SentValues, pageSize: number | undefined): number {
  if (!isListType(getNullableType(field.definition.type))) return 1;
  if (field.parentType === 'Mutation') return itemCount(field, sent);
  if (field.parentType === '__Schema' && field.definition.name === 'types') return ASSUMED_TYPE_COUNT;
  return pageSizeOf(field, sent) ?? pageSize ?? ASSUMED_LIST_LENGTH;
}

function pageSizeOf({ definition, node }: PlannedField, sent: SentValues): number | undefined {
  if (!definition.args.some(({ name }) => name === 'first')) return undefined;
  const [first, last] = ['first', 'last'].map((name) => {
    const size = sent.argument(node, name);
    if (typeof size !== 'number') return undefined;
    if (size < 0 || size > MAX_PAGE_SIZE)
      throw new DeniedError('BAD_USER_INPUT', `${name} must be from 0 to ${MAX_PAGE_SIZE}.`);
    return size;
  });
  if (first !== undefined && last !== undefined)
    throw new DeniedError('BAD_USER_INPUT', `Give ${definition.name} either \`first\` or \`last\`, not both.`);
  return first ?? last ?? DEFAULT_PAGE_SIZE;
}
