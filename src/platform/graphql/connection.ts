import { Args, ArgsType, type ClassType, Field, Int, ObjectType } from 'type-graphql';
import type { Page, PageInfo } from '../database/paging';
import type { PageRequest } from '../lists/page';
import type { ArgumentDecorator } from './resolvers';
import { Rule } from './rules';
import { NullableField } from './types';

export const DEFAULT_PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 250;

const SIZES = `from 0 to ${MAX_PAGE_SIZE}`;

function IsPageSize(): PropertyDecorator {
  return Rule(`be ${SIZES}`, (size: number) => size >= 0 && size <= MAX_PAGE_SIZE);
}

@ArgsType()
export class PageArgs {
  @NullableField(() => Int, `How many from the start, ${SIZES}. With neither this nor \`last\`, ${DEFAULT_PAGE_SIZE}.`)
  @IsPageSize()
  first?: number | null;

  @NullableField(() => String, "Only those after this cursor, such as a page's `endCursor`.")
  after?: string | null;

  @NullableField(() => Int, `How many from the end, ${SIZES}, in the list's own order. Not together with \`first\`.`)
  @IsPageSize()
  last?: number | null;

  @NullableField(
    () => String,
    "Only those before this cursor. With a page's `startCursor` and `last`, the page before.",
  )
  before?: string | null;
}

export function pageRequest({ first, after, last, before }: PageArgs): PageRequest {
  return { size: last ?? first ?? DEFAULT_PAGE_SIZE, isFromEnd: typeof last === 'number', after, before };
}

export function Paged(): ArgumentDecorator {
  return Args(() => PageArgs);
}

@ObjectType('PageInfo', { description: 'Where a page stands in its list.', simpleResolvers: true })
export class PageInfoType implements PageInfo {
  @Field(() => Boolean, { description: 'Whether more follow this page.' })
  hasNextPage!: () => Promise<boolean>;

  @Field(() => Boolean, { description: 'Whether more come before this page.' })
  hasPreviousPage!: () => Promise<boolean>;

  @NullableField(() => String, "The first edge's cursor. Null on an empty page.")
  startCursor?: string;

  @NullableField(() => String, "The last edge's cursor. Null on an empty page.")
  endCursor?: string;
}

/** The field `totalCount`. GraphQL calls its value, a function, if it is selected. */
export function TotalCount(): PropertyDecorator {
  // Only GraphQL's own resolver calls a property that is a function.
  return Field(() => Int, {
    description: "All matches, not only this page's. Counted only when selected.",
    simple: true,
  });
}

/** Declares `<name>Edge` and `<name>Connection`. */
export function connectionOf(name: string, node: () => ClassType): { Edge: ClassType; Connection: ClassType } {
  @ObjectType(`${name}Edge`, { description: `One item of a ${name}Connection.`, simpleResolvers: true })
  class Edge {
    @Field(() => String, { description: 'Pass it as `after` or `before`, in the same order. It stays valid for ever.' })
    cursor!: string;

    @Field(node, { description: 'The item.' })
    node!: object;
  }

  @ObjectType(`${name}Connection`, { description: 'One page of a list.', simpleResolvers: true })
  class Connection implements Page<object> {
    @Field(() => [Edge], { description: 'The items, each with its cursor.' })
    edges!: Edge[];

    @Field(() => [node()], { description: 'The items.' })
    nodes!: object[];

    @Field(() => PageInfoType, { description: 'How to go on.' })
    pageInfo!: PageInfo;

    @TotalCount()
    totalCount!: () => Promise<number>;
  }

  return { Edge, Connection };
}
