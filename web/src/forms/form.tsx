import type { TadaDocumentNode } from 'gql.tada';
import { print } from 'graphql';
import { type ReactNode, type SubmitEvent, useEffect, useEffectEvent, useRef, useState } from 'react';
import { currentPath, type Payload, type Values } from '../commands/command';
import { type Answered, useCommands } from '../commands/commands-provider';
import { FormContext, type FormState } from './form-context';
import { FormReader } from './form-reader';
import { NO_PROBLEMS, placeProblems } from './place-problems';

export interface FormProps<Data, Input> {
  /** The same after a reload, and different for each record: it finds the form's command again. */
  id: string;
  mutation: TadaDocumentNode<Data, { key: string; input: Input }>;
  title: string;
  success: string;
  initial?: Values;
  toInput: (read: FormReader) => NoInfer<Input>;
  onDone?: (payload: NonNullable<Data[keyof Data]>) => void;
  /** For settings, where saving twice is harmless. Any other form is finished once it has succeeded. */
  isReusable?: boolean;
  className?: string;
  children: ReactNode;
}

/** A form that changes the books exactly once. While its command has no answer, it shows what was sent, locked. */
export function Form<Data, Input>(props: FormProps<Data, Input>): ReactNode {
  const { id, mutation, title, success, initial, toInput, onDone, isReusable, className, children } = props;
  const { submit, pending, unclaimed, claim, shownForms } = useCommands();
  const underWay = pending.find(({ command }) => command.formId === id);
  const answered = unclaimed.find(({ command }) => command.formId === id);
  const element = useRef<HTMLFormElement>(null);
  // Only edits are state, so an untouched field follows the books when they change.
  const [edits, setEdits] = useState<Values>({});
  const [problems, setProblems] = useState(NO_PROBLEMS);
  const [isDone, setIsDone] = useState(false);
  const values = (underWay ?? answered)?.command.values ?? { ...initial, ...edits };

  useEffect(() => {
    shownForms.add(id);
    return () => void shownForms.delete(id);
  }, [shownForms, id]);

  const takeAnswer = useEffectEvent((taken: Answered) => {
    const { command, answer } = taken;
    claim(taken);
    if (answer.outcome === 'committed') {
      setEdits(isReusable ? {} : command.values);
      setIsDone(!isReusable);
      onDone?.(answer.payload as Payload & NonNullable<Data[keyof Data]>);
      return;
    }
    const read = new FormReader(command.values);
    toInput(read);
    const hasField = (name: string): boolean => Boolean(element.current?.elements.namedItem(name));
    setEdits(command.values);
    setProblems(placeProblems(answer.problems, hasField, read.aliases));
  });
  useEffect(() => {
    if (answered) takeAnswer(answered);
  }, [answered]);

  const [attempts, setAttempts] = useState(0);
  const status = statusOf(underWay, isDone || answered !== undefined);
  useEffect(() => {
    if (status === 'editable') element.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [status, attempts]);

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    if (status !== 'editable') return;
    const read = new FormReader(values);
    const input = toInput(read);
    // A half-typed date has no value, and would otherwise pass for one left empty.
    for (const field of event.currentTarget.querySelectorAll('input')) {
      if (field.validity.badInput) read.problems[field.name] = 'Enter a complete date.';
    }
    setProblems({ byField: read.problems, others: [] });
    setAttempts(attempts + 1);
    if (read.isValid)
      submit({ formId: id, query: print(mutation), input, values, path: currentPath(), title, success });
  }

  const form: FormState = {
    values,
    status,
    doubt: underWay?.doubt,
    problems: problems.byField,
    otherProblems: problems.others,
    change(changes) {
      setEdits((earlier) => ({ ...earlier, ...changes }));
      const byField = Object.entries(problems.byField).filter(([name]) => !(name in changes));
      setProblems({ ...problems, byField: Object.fromEntries(byField) });
    },
    replace(newValues) {
      // What the new values lack must not show through from `initial`.
      setEdits({ ...Object.fromEntries(Object.keys(values).map((name) => [name, ''])), ...newValues });
      setProblems(NO_PROBLEMS);
    },
  };
  return (
    <form ref={element} className={className} aria-label={title} noValidate onSubmit={onSubmit}>
      <FormContext value={form}>{children}</FormContext>
    </form>
  );
}

function statusOf(underWay: { doubt?: string } | undefined, isAnswered: boolean): FormState['status'] {
  if (underWay) return underWay.doubt ? 'checking' : 'sending';
  return isAnswered ? 'done' : 'editable';
}
