import { useMutation } from '@tanstack/react-query';
import { FileText, Upload } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { MAX_UPLOAD_MIB } from '../../../src/platform/values/sizes';
import { uploadFile } from '../api/request';
import { useSession } from '../session/session';
import { Callout } from '../ui/states';
import type { FileChoice } from './chosen-file';

interface FileDropProps {
  choice: Pick<FileChoice, 'file' | 'choose'>;
  /** Such as "bank statement". */
  noun: string;
  /** The formats that it takes. */
  hint: string;
}

/** Uploads a file that is dropped on it or chosen through it. Once there is one, it is a line that names it. */
export function FileDrop({ choice: { file, choose }, noun, hint }: FileDropProps): ReactNode {
  const { credentials } = useSession();
  const [isOver, setIsOver] = useState(false);
  const [share, setShare] = useState(0);
  const upload = useMutation({
    async mutationFn([chosen, ...others]: File[]) {
      if (!chosen || others.length > 0) throw new Error('Drop one file at a time.');
      setShare(0);
      return { id: await uploadFile(credentials, chosen, setShare), name: chosen.name };
    },
  });
  // Given here, `choose` is not called once the user has left the page.
  const send = (files: FileList | null): void => upload.mutate([...(files ?? [])], { onSuccess: choose });

  return (
    <>
      <label
        className="file-drop"
        data-over={isOver}
        data-chosen={file !== undefined}
        onDragOver={(event) => {
          event.preventDefault();
          setIsOver(true);
        }}
        onDragLeave={() => setIsOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setIsOver(false);
          send(event.dataTransfer.files);
        }}
      >
        {file ? <FileText /> : <Upload />}
        <strong>{file?.name ?? `Drop the ${noun} here, or choose a file`}</strong>
        {upload.isPending ? (
          <progress aria-label="Uploading" value={share} />
        ) : (
          <span>{file ? 'Drop or choose another' : `${hint} Up to ${MAX_UPLOAD_MIB} MB.`}</span>
        )}
        <input
          type="file"
          aria-label={`Choose the ${noun}`}
          onChange={({ target }) => {
            if (target.files?.length) send(target.files);
            // So that the same file can be chosen again.
            target.value = '';
          }}
        />
      </label>
      {upload.error && <Callout tone="bad">{upload.error.message}</Callout>}
    </>
  );
}
