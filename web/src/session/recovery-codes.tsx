import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { saveFile } from '../files/save-file';
import { DirectForm } from '../forms/direct-form';
import { CopyButton } from '../ui/copy-button';

export function RecoveryCodes({ codes, onSaved }: { codes: string[]; onSaved: () => Promise<void> | void }): ReactNode {
  const text = `${codes.join('\n')}\n`;
  return (
    <DirectForm title="Recovery codes" submit="I have saved them" send={async () => onSaved()}>
      <p>
        If you lose your phone, each of these signs you in once. They are shown only now, so keep them somewhere safe.
      </p>
      <ul className="recovery-codes" aria-label="Recovery codes">
        {codes.map((code) => (
          <li key={code}>
            <code>{code}</code>
          </li>
        ))}
      </ul>
      <div className="buttons">
        <CopyButton label="Copy" text={text} />
        <button
          type="button"
          className="button"
          onClick={() => saveFile(new Blob([text]), 'quittance-recovery-codes.txt')}
        >
          <Download /> Download
        </button>
      </div>
    </DirectForm>
  );
}
