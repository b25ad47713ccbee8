import type { TypedDocumentString } from './generated/graphql';

export interface ClientOptions {
  /** Such as http://127.0.0.1:4000/graphql. */
  url: string;
  apiKey: string;
  maxAttempts?: number;
  /** For each attempt. */
  timeoutMs?: number;
  onRetry?: (error: RequestError) => void;
}

interface Reply<Data> {
  data?: Data | null;
  errors?: { message: string; extensions?: { code?: string; retryable?: boolean } }[];
}

/** Whatever the code, an earlier attempt may have taken effect. Keep the idempotency key for the next one. */
export class RequestError extends Error {
  constructor(
    message: string,
    /** The server's code, or NO_REPLY. */
    readonly code: string,
    readonly retryable: boolean,
    readonly retryAfterMs = 0,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 10_000;

export class Client {
  constructor(private readonly options: ClientOptions) {}

  /** A refusal is an answer, not a failure: look for it in the payload's `userErrors`. */
  async request<Data, Variables>(
    document: TypedDocumentString<Data, Variables>,
    variables: NoInfer<Variables>,
  ): Promise<Data> {
    const { maxAttempts = 8, onRetry } = this.options;
    // Made once, so that every attempt has the same key and the same input.
    const body = JSON.stringify({ query: document.toString(), variables });
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.send<Data>(body);
      } catch (error) {
        if (!(error instanceof RequestError) || !error.retryable || attempt >= maxAttempts) throw error;
        onRetry?.(error);
        const backoffMs = Math.min(FIRST_DELAY_MS * 2 ** (attempt - 1), MAX_DELAY_MS);
        await new Promise((resolve) => setTimeout(resolve, error.retryAfterMs + backoffMs * (0.5 + Math.random() / 2)));
      }
    }
  }

  private async send<Data>(body: string): Promise<Data> {
    const { url, apiKey, timeoutMs = 30_000 } = this.options;
    const request = new Request(url, {
      method: 'POST',
      headers: { authorization: `Bearer ${apiKey}`, 'content-type': 'application/json' },
      body,
    });
    let retryAfterMs = 0;
    let reply: Reply<Data>;
    try {
      const response = await fetch(request, { signal: AbortSignal.timeout(timeoutMs) });
      retryAfterMs = 1000 * (Number(response.headers.get('retry-after')) || 0);
      reply = (await response.json()) as Reply<Data>;
      if (!reply.data && !reply.errors?.length) throw new Error(`HTTP ${response.status} without a GraphQL reply`);
    } catch (cause) {
      // A lost connection, a time-out or a proxy's error page: the change may have been made all the same.
      throw new RequestError(`No reply from ${url}.`, 'NO_REPLY', true, retryAfterMs, { cause });
    }

    const error = reply.errors?.find(({ extensions }) => extensions?.retryable) ?? reply.errors?.[0];
    if (!error) return reply.data as Data;
    const { code = 'UNKNOWN', retryable = true } = error.extensions ?? {};
    throw new RequestError(error.message, code, retryable, retryAfterMs);
  }
}
