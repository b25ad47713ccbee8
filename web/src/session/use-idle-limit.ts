import { useEffect, useEffectEvent } from 'react';

/** The server's own limit. An open dashboard never reaches that, because it keeps asking for fresh figures. */
const IDLE_LIMIT_MS = 3_600_000;
const CHECK_MS = 30_000;

/** In localStorage, because all tabs have one session. */
const LAST_INPUT = 'quittance.last-input';

/** Notes the time of each key press, click and scroll in this tab, until the function that it returns is called. */
export function noteInput(): () => void {
  const listening = new AbortController();
  const note = (): void => localStorage.setItem(LAST_INPUT, String(Date.now()));
  note();
  for (const type of ['keydown', 'pointerdown', 'wheel'])
    addEventListener(type, note, { capture: true, passive: true, signal: listening.signal });
  return () => listening.abort();
}

/** Calls `onIdle`, and goes on calling it, while no tab has had any input for too long. */
export function useIdleLimit(isLimited: boolean, onIdle: () => void): void {
  const idle = useEffectEvent(onIdle);
  useEffect(() => {
    if (!isLimited) return;
    const stopNoting = noteInput();
    const timer = setInterval(() => {
      if (Date.now() - Number(localStorage.getItem(LAST_INPUT) ?? Date.now()) > IDLE_LIMIT_MS) idle();
    }, CHECK_MS);
    return () => {
      stopNoting();
      clearInterval(timer);
    };
  }, [isLimited]);
}
