import { useMutation } from '@tanstack/react-query';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';

/** A page served over plain HTTP has no clipboard, so the text must also be there to select. */
export function CopyButton({ label, text }: { label: string; text: string }): ReactNode {
  const { mutate, isSuccess, isError } = useMutation({ mutationFn: () => navigator.clipboard.writeText(text) });
  if (!isSecureContext) return null;
  return (
    <button type="button" className="button" aria-live="polite" onClick={() => mutate()}>
      {isSuccess ? <Check /> : <Copy />} {isSuccess ? 'Copied' : isError ? 'Not copied' : label}
    </button>
  );
}
