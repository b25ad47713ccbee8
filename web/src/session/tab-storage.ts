// What a tab remembers of its caller. It is in sessionStorage, which survives a reload and ends with the tab.

const API_KEY = 'quittance.api-key';
const OWNER = 'quittance.owner';

export function findApiKey(): string | null {
  return sessionStorage.getItem(API_KEY);
}

export function keepApiKey(apiKey: string): void {
  claimTab('a key');
  sessionStorage.setItem(API_KEY, apiKey);
}

export function forgetApiKey(): void {
  sessionStorage.removeItem(API_KEY);
}

/** Someone else may have signed in since the tab was loaded, and must not find what was typed in it. */
export function claimTab(owner: string): void {
  if ((sessionStorage.getItem(OWNER) ?? owner) !== owner) sessionStorage.clear();
  sessionStorage.setItem(OWNER, owner);
}
