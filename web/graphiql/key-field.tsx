import type { ReactNode } from 'react';
import type { KeyStatus } from './use-connection';

interface KeyFieldProps {
  value: string;
  status: KeyStatus;
  onChange: (value: string) => void;
}

export function KeyField({ value, status, onChange }: KeyFieldProps): ReactNode {
  return (
    <div className="key-field" data-state={status.state}>
      <label htmlFor="api-key">API key</label>
      <input
        id="api-key"
        type="password"
        autoComplete="off"
        autoFocus
        placeholder="Paste your API key here"
        aria-describedby="key-status"
        aria-invalid={status.state === 'refused'}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
      <span id="key-status" role="status">
        {status.message}
      </span>
    </div>
  );
}
