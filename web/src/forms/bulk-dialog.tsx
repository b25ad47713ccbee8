import { type ReactNode, useState } from 'react';
import type { Payload } from '../commands/command';
import { useCommands } from '../commands/commands-provider';
import { type Part, Parts } from '../commands/parts';
import { useCloseDialog } from '../ui/actions';
import { CloseButton, Dialog, DialogButtons } from '../ui/dialog';
import { Outcomes, Skipped } from '../ui/outcomes';
import { useUrlState } from '../ui/url-state';
import { Form, type FormProps } from './form';
import { Fields, Submit } from './form-parts';
import type { FormReader } from './form-reader';

interface BulkDialogProps<Data, Input> extends Pick<FormProps<Data, Input>, 'id' | 'mutation' | 'title' | 'initial'> {
  description: string;
  /** For the button, given how many it would act on. */
  submit: (count: number) => string;
  /** What each record then is, such as "sent". */
  done: string;
  /** One for each selected record, in the order in which they are to run. */
  parts: Part<(read: FormReader) => NoInfer<Input>>[];
  children?: ReactNode;
}

/** Runs a mutation for each selected record. It says beforehand which it will skip, and afterwards what became of each. */
export function BulkDialog<Data, Input>(props: BulkDialogProps<Data, Input>): ReactNode {
  const { description, submit, done, parts, children, ...form } = props;
  const close = useCloseDialog();
  const [, setUrl] = useUrlState();
  const [result, setResult] = useState<Payload>();
  const underWay = useCommands().pending.find(({ command }) => command.formId === form.id);
  // While they are sent, the records change. What was sent does not.
  const planned = underWay?.command.parts ?? parts;
  const count = planned.filter((part) => 'input' in part).length;

  function toParts(read: FormReader): Parts<Input> {
    return new Parts(parts.map((part) => ('input' in part ? { ...part, input: part.input(read) } : part)));
  }

  if (result?.parts) {
    // Those that were refused stay selected, to be put right and tried again.
    const selected = result.parts.flatMap(({ id, outcome }) => (outcome === 'refused' ? id : [])).join(',');
    const finish = (): void => setUrl({ action: null, selected });
    return (
      <Dialog title={form.title} description={description} onClose={finish}>
        <Outcomes parts={result.parts} done={done} isReplay={result.replayed} onClose={finish} />
      </Dialog>
    );
  }

  return (
    <Dialog title={form.title} description={description} onClose={underWay ? undefined : close}>
      <Form {...form} success={done} toInput={toParts} onDone={setResult}>
        <Fields>
          {count > 0 && children}
          <Skipped parts={planned} />
        </Fields>
        {count > 0 ? (
          <Submit secondary={<CloseButton />}>{submit(count)}</Submit>
        ) : (
          <DialogButtons>
            <CloseButton />
          </DialogButtons>
        )}
      </Form>
    </Dialog>
  );
}
