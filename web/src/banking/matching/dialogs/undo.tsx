import { type ReactNode, useState } from 'react';
import { graphql, OutcomeFields } from '../../../api/graphql';
import { inPlainWords } from '../../../api/wording';
import { CheckboxField } from '../../../forms/fields';
import { FormDialog } from '../../../forms/form-dialog';
import { useCloseDialog } from '../../../ui/actions';
import { CloseButton, Dialog, DialogButtons } from '../../../ui/dialog';
import { Callout } from '../../../ui/states';
import type { LineProps } from '../line';

export const Unmatch = graphql(
  `
    mutation UnmatchBankLine($key: String!, $input: UnmatchBankLineInput!) {
      unmatchBankLine(idempotencyKey: $key, input: $input) {
        ...Outcome
        kept
      }
    }
  `,
  [OutcomeFields],
);

const Restore = graphql(
  `
    mutation RestoreBankLine($key: String!, $input: BankLineIdInput!) {
      restoreBankLine(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function UnmatchDialog({ line }: LineProps): ReactNode {
  const close = useCloseDialog();
  const [hasBooked] = useState(line.match?.postings.some(({ wasBooked }) => wasBooked));
  const [kept, setKept] = useState<string[]>();
  if (kept) {
    return (
      <Dialog title="The line waits again" description="Some of what it booked had to stay." onClose={close}>
        <Callout tone="warning">{kept.map((message) => inPlainWords({ message })).join(' ')}</Callout>
        <DialogButtons>
          <CloseButton onClose={close} />
        </DialogButtons>
      </Dialog>
    );
  }
  return (
    <FormDialog
      id={`unmatch:${line.id}`}
      mutation={Unmatch}
      title="Undo the match"
      description={`The line waits again. ${hasBooked ? 'What it booked is taken back.' : 'The books stay as they are.'}`}
      submit="Undo"
      success="Match undone"
      toInput={(read) => ({ lineId: line.id, keepBooked: read.isChecked('keepBooked') })}
      onDone={(payload) => (payload.kept?.length ? setKept(payload.kept) : close())}
    >
      {hasBooked && <CheckboxField name="keepBooked" label="Leave what it booked in the books" />}
    </FormDialog>
  );
}

export function RestoreDialog({ line }: LineProps): ReactNode {
  return (
    <FormDialog
      id={`restore-line:${line.id}`}
      mutation={Restore}
      title="Bring the line back"
      description="It waits again, to be matched."
      submit="Bring it back"
      success="Line brought back"
      toInput={() => ({ lineId: line.id })}
    />
  );
}
