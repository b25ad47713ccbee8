import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { SIGNATURE_BYTES, startsAsPngOrJpeg } from '../../../src/platform/values/image-signatures';
import { MAX_UPLOAD_MIB } from '../../../src/platform/values/sizes';
import { type Credentials, fetchFile, uploadFile } from '../api/request';
import { Field } from '../forms/fields';
import { useForm } from '../forms/form-context';
import { useSession } from '../session/session';
import { Spinner } from '../ui/states';

/** A file is uploaded as soon as it is chosen, and the form holds its id. */
export function LogoField(): ReactNode {
  const { credentials } = useSession();
  const { change } = useForm();
  const upload = useMutation({
    mutationFn: (file: File) => uploadLogo(credentials, file),
    onSuccess: (logoId) => change({ logoId }),
  });

  return (
    <Field
      name="logoId"
      label="Logo"
      hint={`A PNG or JPEG of up to ${MAX_UPLOAD_MIB} MB. It is printed on white.`}
      isOptional
    >
      {({ value: logoId, ...control }) => (
        <div className="logo-choice">
          {upload.isPending ? <Spinner /> : logoId && <Logo key={logoId} id={logoId} />}
          <input
            {...control}
            type="file"
            accept="image/png,image/jpeg"
            onChange={({ target }) => {
              const [file] = target.files ?? [];
              if (file) upload.mutate(file);
              // So that the same file can be chosen again.
              target.value = '';
            }}
          />
          {logoId && (
            <button type="button" className="button" onClick={() => change({ logoId: '' })}>
              Remove
            </button>
          )}
          {upload.error && (
            <p className="field-problem" role="alert">
              {upload.error.message}
            </p>
          )}
        </div>
      )}
    </Field>
  );
}

/** The server takes text files too, and would refuse one as a logo only on saving. */
async function uploadLogo(credentials: Credentials, file: File): Promise<string> {
  const start = new Uint8Array(await file.slice(0, SIGNATURE_BYTES).arrayBuffer());
  if (!startsAsPngOrJpeg(start)) throw new Error('This is not a PNG or JPEG image.');
  return uploadFile(credentials, file);
}

/** An `img` cannot send the API key, so the file is fetched and drawn. */
export function Logo({ id }: { id: string }): ReactNode {
  const { credentials } = useSession();
  const canvas = useRef<HTMLCanvasElement>(null);
  const { data: image, error } = useQuery({
    queryKey: ['upload', id],
    queryFn: async () => createImageBitmap(await fetchFile(credentials, `/uploads/${id}`)),
    staleTime: 'static',
  });
  useEffect(() => {
    if (image) canvas.current?.getContext('2d')?.drawImage(image, 0, 0);
  }, [image]);

  if (error) return <span className="field-problem">The logo cannot be shown. Choose a PNG or JPEG.</span>;
  if (!image) return <Spinner />;
  const { width, height } = image;
  return <canvas ref={canvas} className="document-logo" role="img" aria-label="The logo" {...{ width, height }} />;
}
