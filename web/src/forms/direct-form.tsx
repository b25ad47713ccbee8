import { useMutation } from '@tanstack/react-query';
import { type ReactNode, type SubmitEvent, useEffect, useRef, useState } from 'react';
import { ApiError } from '../api/request';
import type { Values } from '../commands/command';
import { FormContext, type FormState } from './form-context';
import { Submit } from './form-parts';

interface DirectFormProps {
  title: string;
  submit: string;
  initial?: Values;
  /** Its error is shown beside the field that it names, or else above the button. */
  send: (values: Values) => Promise<unknown>;
  isDangerous?: boolean;
  secondary?: ReactNode;
  children?: ReactNode;
}

/** What `send` throws for a field that it finds wrong by itself. */
export function fieldError(field: string, message: string): ApiError {
  return new ApiError(message, 'BAD_USER_INPUT', false, 0, [field]);
}

/** A form for passwords and codes. Unlike a `Form`, it is stored nowhere and never sent again by itself. */
export function DirectForm(props: DirectFormProps): ReactNode {
  const { title, submit, initial = {}, send, isDangerous, secondary, children } = props;
  const element = useRef<HTMLFormElement>(null);
  const [values, setValues] = useState(initial);
  const isSending = useRef(false);
  const { mutate, error, isPending, reset } = useMutation({
    mutationFn: send,
    onSettled: () => void (isSending.current = false),
    gcTime: 0,
  });
  const [named] = (error instanceof ApiError && error.field) || [];
  const field = named !== undefined && named in values ? named : undefined;

  useEffect(() => {
    if (error) element.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [error]);

  function onSubmit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    // A password manager may fill a field without an event, and press Enter twice.
    const filled = { ...values, ...(Object.fromEntries(new FormData(event.currentTarget)) as Values) };
    if (isSending.current) return;
    setValues(filled);
    isSending.current = true;
    mutate(filled);
  }

  const form: FormState = {
    values,
    status: isPending ? 'sending' : 'editable',
    problems: error && field ? { [field]: error.message } : {},
    otherProblems: error && !field ? [error.message] : [],
    saved: initial,
    conflicts: [],
    resolve: () => undefined,
    suggest: (defaults) => setValues((typed) => ({ ...defaults, ...typed })),
    replace: setValues,
    change(changes) {
      setValues((earlier) => ({ ...earlier, ...changes }));
      if (field && field in changes) reset();
    },
  };
  return (
    <form ref={element} aria-label={title} method="post" noValidate onSubmit={onSubmit}>
      <FormContext value={form}>
        {/* Not locked while it is sent: a password manager saves nothing from a disabled field. */}
        {children && <div className="fields">{children}</div>}
        <Submit isDangerous={isDangerous} secondary={secondary}>
          {submit}
        </Submit>
      </FormContext>
    </form>
  );
}
