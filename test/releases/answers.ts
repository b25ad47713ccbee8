import { hash } from 'node:crypto';
import type { Firm } from '../support/firm';

export interface Request {
  query: string;
  variables?: object;
}

/** Without the server's address, which differs from run to run. */
export async function answerTo(firm: Firm, { query, variables }: Request): Promise<unknown> {
  return JSON.parse(JSON.stringify(await firm.query(query, variables)).replaceAll(firm.url, ''));
}

export async function hashOfFile(firm: Firm, path: string) {
  const response = await firm.fetch(path);
  if (!response.ok) throw new Error(await response.text());
  return hash('sha256', Buffer.from(await response.arrayBuffer()));
}
