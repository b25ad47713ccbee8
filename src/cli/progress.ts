const CLEAR_LINE = '\r\x1b[K';

/** Redraws one line of standard error as a long command advances. Off a terminal it prints nothing. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text);
}

/** For a step that can take minutes. It gets a line of its own, so that a log shows it too. */
export function reportStep(step: string): void {
  console.error(step);
}

export function clearProgress(): void {
  showProgress('');
}
