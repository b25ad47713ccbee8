import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { graphql, OutcomeFields } from '../api/graphql';
import { fetchFile } from '../api/request';
import type { CustomerProps } from '../customers/customer-page';
import { TextField } from '../forms/fields';
import { FormDialog } from '../forms/form-dialog';
import { useSession } from '../session/session';
import { type Action, useCloseDialog } from '../ui/actions';
import { CloseButton, Dialog, DialogButtons } from '../ui/dialog';
import { DownloadButton } from '../ui/download-button';
import { Callout, Loaded } from '../ui/states';
import { type Erasure, KeptRecords, useErasure } from './erasure';

const EraseCustomer = graphql(
  `
    mutation EraseCustomer($key: String!, $input: EraseCustomerInput!) {
      eraseCustomer(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

const CONFIRMATION = 'erase';
/** By the prefix of an id. */
const PAGES: Partial<Record<string, readonly [path: string, noun: string]>> = {
  inv: ['/invoices', 'invoice'],
  pay: ['/payments', 'payment'],
};

export function erasureActions({ customer }: CustomerProps): Action[] {
  return [
    { name: 'export-data', label: 'Export personal data', role: 'ADMIN', dialog: <ExportDialog customer={customer} /> },
    {
      name: 'erase',
      label: 'Erase personal data',
      role: 'ADMIN',
      isOffered: !customer.erasedAt,
      dialog: <EraseDialog customer={customer} />,
    },
  ];
}

function ExportDialog({ customer: { id, name } }: CustomerProps): ReactNode {
  const { credentials } = useSession();
  const close = useCloseDialog();
  return (
    <Dialog
      title="Export personal data"
      description={`One ZIP with all that is held about ${name}: their record and its history, documents, payments, emails and bank lines.`}
      onClose={close}
    >
      <Callout tone="info">
        The folder “found-by-name” has texts that merely mention them, and may be about a namesake. Read it before you
        pass the file on.
      </Callout>
      <Buttons>
        <DownloadButton
          label="Download"
          fileName={`${id}.zip`}
          source={() => fetchFile(credentials, `/exports/customer-data.zip?customerId=${id}`)}
        />
      </Buttons>
    </Dialog>
  );
}

function EraseDialog({ customer: { id, name } }: CustomerProps): ReactNode {
  const query = useErasure(id);
  const close = useCloseDialog();
  const obstacles = query.data?.customer?.erasure.obstacles ?? [];
  if (obstacles.length > 0) {
    return (
      <Dialog title="Erase personal data" description={`${name} cannot be erased yet.`} onClose={close}>
        <div className="fields">
          {obstacles.map((obstacle) => (
            <Obstacle key={obstacle.message} {...obstacle} />
          ))}
        </div>
        <Buttons />
      </Dialog>
    );
  }

  return (
    <FormDialog
      id={`erase-customer:${id}`}
      mutation={EraseCustomer}
      title="Erase personal data"
      description={`This removes ${name} from their record and its history, drafts, emails and search, and deletes the uploads and bank rules that name them. Their drafts are cancelled, their keys and links end, and so do their schedules, with no last invoice. It cannot be undone.`}
      submit="Erase for good"
      success="Customer erased"
      isDangerous
      toInput={(read) => {
        if (read.text('confirmation').toLowerCase() !== CONFIRMATION) {
          read.refuse('confirmation', `Type the word “${CONFIRMATION}”.`);
        }
        return { customerId: id };
      }}
    >
      <h3>What stays</h3>
      <Loaded query={query}>{({ customer }) => customer && <KeptRecords kept={customer.erasure.kept} />}</Loaded>
      <TextField name="confirmation" label={`Type “${CONFIRMATION}” to confirm`} />
    </FormDialog>
  );
}

function Obstacle({ message, conflictingId }: Erasure['obstacles'][number]): ReactNode {
  const page = PAGES[conflictingId?.slice(0, 3) ?? ''];
  return (
    <Callout tone="warning">
      {message} {page && conflictingId && <Link to={`${page[0]}/${conflictingId}`}>Open the {page[1]}</Link>}
    </Callout>
  );
}

function Buttons({ children }: { children?: ReactNode }): ReactNode {
  return (
    <DialogButtons>
      <CloseButton />
      {children}
    </DialogButtons>
  );
}
