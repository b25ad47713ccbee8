const CLEAR_LINE = '\r\x1b[K';

/** Redraws one line of standard error as a long command advances. Off a terminal it prints nothing. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text);
}

export function clearProgress(): void {
  showProgress('');
}
