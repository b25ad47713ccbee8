import { MAX_UPLOAD_MIB } from '../../../src/platform/values/sizes';
import { fieldOfBadVariable, inPlainWords, isAboutCursor } from './wording';

const TIMEOUT_MS = 15_000;
/** To read a large file takes longer, and to ask again would only start anew. */
const TIMEOUT_FOR_FILES_MS = 180_000;

/** The headers that say who is calling. A socket takes them as its parameters. */
export type Credentials = Readonly<Record<string, string>>;

export function withKey(apiKey: string): Credentials {
  return { authorization: `Bearer ${apiKey}` };
}

/** People paste the whole header, or the quotes around the key. */
export function keyIn(pasted: string): string {
  return pasted.replace(/^.*bearer\s/i, '').replace(/[^\x21-\x7e]|["']/g, '');
}

/** The cookie proves it. Tabs share that, so the server is told whose it should still be. */
export function asPerson(userId: string): Credentials {
  return { 'x-quittance-user': userId };
}

/** What the routes under /auth add to a refusal. */
interface AuthDetails {
  reason?: string;
  field?: string;
  tenants?: { id: string; name: string }[];
}

interface Reply {
  data?: unknown;
  /** Of an upload. */
  id?: string;
  errors?: { message: string; extensions?: AuthDetails & { code?: string; retryable?: boolean } }[];
}

export class ApiError extends Error {
  constructor(
    message: string,
    readonly code: string,
    /** False only where the server itself said that nothing ran. */
    readonly retryable: boolean,
    readonly retryAfterMs = 0,
    /** The path of the variable at fault. */
    readonly field?: string[],
    readonly details: AuthDetails = {},
  ) {
    super(message);
  }
}

/** The server does not know the page that was asked for. */
export class CursorError extends ApiError {
  constructor() {
    super('This page of the list cannot be found.', 'BAD_USER_INPUT', false);
  }
}

export type Send = <Data>(query: string, variables?: object) => Promise<Data>;

/** Gives the data of a reply that has no errors. Anything else is an ApiError. */
export async function request<Data>(credentials: Credentials, query: string, variables?: object): Promise<Data> {
  const body = JSON.stringify({ query, variables });
  const response = await fetchAs(credentials, '/graphql', {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
    signal: AbortSignal.timeout(body.includes('"uploadId":') ? TIMEOUT_FOR_FILES_MS : TIMEOUT_MS),
  });
  const reply = await readReply(response);
  if (reply.errors || !reply.data) throw errorOf(response, reply);
  return reply.data as Data;
}

let lastAuthPost: Promise<unknown> = Promise.resolve();

/** Calls a route under /auth: with a body by POST, and without one by GET. */
export async function requestAuth<Data>(route: string, body?: object, credentials: Credentials = {}): Promise<Data> {
  // A POST may end the session and bring a new cookie, and between the two nobody seems to be signed in.
  if (!body) await lastAuthPost;
  const sent = fetchAs(credentials, `/auth/${route}`, {
    ...(body && { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) }),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  if (body) lastAuthPost = sent.catch(() => undefined);
  const response = await sent;
  const reply = await readReply(response);
  if (!response.ok) throw errorOf(response, reply);
  return reply as Data;
}

export async function fetchFile(credentials: Credentials, path: string): Promise<Blob> {
  const response = await fetchAs(credentials, path);
  if (!response.ok) throw errorOf(response, await readReply(response));
  return response.blob().catch(() => {
    throw new ApiError('The download broke off, so nothing was saved. Try again.', 'NO_REPLY', true);
  });
}

/** Gives the upload's id. `onProgress` is told the share that has been sent. */
export async function uploadFile(
  credentials: Credentials,
  file: Blob,
  onProgress?: (share: number) => void,
): Promise<string> {
  // The server would hang up while it is being sent, and the browser would not show why.
  if (file.size > MAX_UPLOAD_MIB * 2 ** 20) {
    throw new ApiError(`This file is larger than ${MAX_UPLOAD_MIB} MB.`, 'BAD_REQUEST', false);
  }
  const response = await postWithProgress(credentials, '/uploads', file, onProgress);
  const reply = await readReply(response);
  if (reply.id === undefined) throw errorOf(response, reply);
  return reply.id;
}

/** `fetch` does not tell how much it has sent. */
function postWithProgress(
  credentials: Credentials,
  path: string,
  body: Blob,
  onProgress?: (share: number) => void,
): Promise<Response> {
  return new Promise((resolve, reject) => {
    const post = new XMLHttpRequest();
    post.open('POST', path);
    for (const [name, value] of Object.entries(credentials)) post.setRequestHeader(name, value);
    post.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / (total || 1));
    post.onload = () => resolve(new Response(post.responseText || null, { status: post.status }));
    post.onerror = () => reject(noAnswer());
    post.send(body);
  });
}

function noAnswer(): ApiError {
  return new ApiError('The server did not answer.', 'NO_REPLY', true);
}

async function fetchAs(
  credentials: Credentials,
  path: string,
  init: Omit<RequestInit, 'headers'> & { headers?: Record<string, string> } = {},
): Promise<Response> {
  try {
    return await fetch(path, { ...init, headers: { ...init.headers, ...credentials } });
  } catch {
    throw noAnswer();
  }
}

/** A proxy's error page, or a body that was cut short, says nothing about what the server did. */
async function readReply(response: Response): Promise<Reply> {
  return ((await response.json().catch(() => null)) ?? {}) as Reply;
}

function errorOf(response: Response, { errors = [] }: Reply): ApiError {
  const [first] = errors;
  if (first && isAboutCursor(first.message)) return new CursorError();
  return new ApiError(
    first ? inPlainWords(first) : `The server's reply could not be read (HTTP ${response.status}).`,
    first?.extensions?.code ?? 'NO_REPLY',
    !first || errors.some(({ extensions }) => extensions?.retryable !== false),
    (Number(response.headers.get('retry-after')) || 0) * 1_000,
    first?.extensions?.field ? [first.extensions.field] : first && fieldOfBadVariable(first.message),
    first?.extensions,
  );
}
