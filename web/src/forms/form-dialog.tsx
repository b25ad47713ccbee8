import type { ReactNode } from 'react';
import { useCommands } from '../commands/commands-provider';
import { useCloseDialog } from '../ui/actions';
import { CloseButton, Dialog } from '../ui/dialog';
import { Form, type FormProps } from './form';
import { Fields, Submit } from './form-parts';

interface FormDialogProps<Data, Input> extends Omit<FormProps<Data, Input>, 'children'> {
  description: string;
  submit: string;
  isDangerous?: boolean;
  /** For a dialog that is not in the URL. */
  onClose?: () => void;
  children?: ReactNode;
}

/** A form in a dialog. Unless `onDone` says otherwise, it closes when it has succeeded. */
export function FormDialog<Data, Input>(props: FormDialogProps<Data, Input>): ReactNode {
  const { description, submit, isDangerous, onClose, children, ...form } = props;
  const leaveUrl = useCloseDialog();
  const close = onClose ?? leaveUrl;
  const isUnderWay = useCommands().pending.some(({ command }) => command.formId === form.id);

  return (
    <Dialog title={form.title} description={description} onClose={isUnderWay ? undefined : close}>
      <Form onDone={close} {...form}>
        {children && <Fields>{children}</Fields>}
        <Submit isDangerous={isDangerous} secondary={<CloseButton onClose={close} />}>
          {submit}
        </Submit>
      </Form>
    </Dialog>
  );
}
