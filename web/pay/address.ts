// The link's token is in the fragment. A payment provider is never told it, so the tab keeps it for the way back.

export interface Arrival {
  token?: string;
  /** The provider says that the visitor has paid. Only the server can tell whether that is so. */
  claimsPayment: boolean;
}

export function readAddress(): Arrival {
  const query = new URLSearchParams(location.search);
  // A mail reader may take the full stop or bracket after a link for part of it.
  const token = /^#([0-9a-z-]+)/.exec(location.hash.toLowerCase())?.[1];
  return {
    token: token ?? inStorage((storage) => storage.getItem(keyOf(query.get('invoice') ?? ''))) ?? undefined,
    claimsPayment: query.has('paid'),
  };
}

export function rememberToken(invoiceId: string, token: string): void {
  inStorage((storage) => storage.setItem(keyOf(invoiceId), token));
}

/** Puts the link itself back in the address bar, so that it can be reloaded or bookmarked. */
export function showLink(token: string): void {
  history.replaceState(null, '', `./#${token}`);
}

function keyOf(invoiceId: string): string {
  return `link to ${invoiceId}`;
}

/** A browser that blocks storage throws. Its visitor can still pay, and opens the link again afterwards. */
function inStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
