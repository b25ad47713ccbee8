import type { ReactNode } from 'react';
import { TextField } from '../../../forms/fields';
import { withRows } from '../../../forms/rows';
import type { MatchDialogProps } from '../line';
import { MatchDialog, Splits } from './match-dialog';

export function AccountDialog(props: MatchDialogProps): ReactNode {
  return (
    <MatchDialog
      {...props}
      name="account"
      title="Book to an account"
      initial={withRows({}, 'splits', [{}])}
      toParts={(read) => ({ description: read.optional('description') })}
    >
      <Splits line={props.line} minimum={1} />
      <TextField name="description" label="Description" hint="Empty: the line’s text." isOptional />
    </MatchDialog>
  );
}
