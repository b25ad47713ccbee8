import type { Reply } from '../../support/firm';
import type { StripeAccount } from './stripe-account';

/** One request to Stripe's API. */
export interface Call {
  /** The name of its route, such as `GET /v1/checkout/sessions/{session}`. */
  route: string;
  /** What stands for the braces. */
  id: string;
  /** The query or the form. Every value is text, and a list is an object with the keys 0, 1… */
  params: Reply;
  idempotencyKey?: string;
}

export interface Answer {
  status: number;
  body: object;
  headers?: Record<string, string>;
}

/** By method and path, as Stripe's OpenAPI description spells them. Each gives an object, or throws an `ApiError`. */
export type Routes = Record<string, (account: StripeAccount, call: Call) => object>;

export class ApiError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly details: { type?: string; code?: string; param?: string } = {},
  ) {
    super(message);
  }

  get answer(): Answer {
    const type = this.status >= 500 ? 'api_error' : 'invalid_request_error';
    return { status: this.status, body: { error: { type, message: this.message, ...this.details } } };
  }
}

/** Stripe's forms nest by brackets: `line_items[0][quantity]=1`. */
export function readForm(form: string) {
  const params: Reply = {};
  for (const [name, value] of new URLSearchParams(form)) {
    const steps = name.match(/[^[\]]+/g)!;
    const parent = steps.slice(0, -1).reduce((object, step) => (object[step] ??= {}), params);
    parent[steps.at(-1)!] = value;
  }
  return params;
}

/** One page of a list. `objects` are in the order in which they were made, and Stripe gives the newest first. */
export function listOf<Item extends { id: string; created: number }>(objects: Item[], { route, params }: Call) {
  const { gt = -Infinity, gte = -Infinity, lt = Infinity, lte = Infinity } = params.created ?? {};
  const limit = Number(params.limit ?? 10);
  if (!(limit >= 1 && limit <= 100)) throw new ApiError(400, 'limit must be from 1 to 100.', { param: 'limit' });
  const all = objects.toReversed().sort((left, right) => right.created - left.created);
  const placeOf = (param: string) => {
    const place = all.findIndex(({ id }) => id === params[param]);
    if (place < 0) throw new ApiError(400, `No such object: '${params[param]}'`, { code: 'resource_missing', param });
    return place;
  };
  const matches = all
    .slice(
      params.starting_after ? placeOf('starting_after') + 1 : 0,
      params.ending_before ? placeOf('ending_before') : undefined,
    )
    .filter(({ created }) => created > +gt && created >= +gte && created < +lt && created <= +lte);
  const data = params.ending_before ? matches.slice(-limit) : matches.slice(0, limit);
  return { object: 'list', url: route.split(' ')[1], has_more: matches.length > limit, data };
}
