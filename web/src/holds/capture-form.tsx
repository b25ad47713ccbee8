import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import { graphql, OutcomeFields } from '../api/graphql';
import { useData } from '../api/use-data';
import { DateField, TextField } from '../forms/fields';
import { Form } from '../forms/form';
import { Fields, Submit } from '../forms/form-parts';
import { EntryRows, readEntries, valuesOfEntries } from '../ledger/entry-fields';
import { ReferenceFields, referencesIn } from '../ledger/metadata';
import { useSession } from '../session/session';
import { NotFound, Page } from '../ui/page';
import { Loaded } from '../ui/states';
import { type Hold, holdPath, HoldQuery } from './hold';
import { HoldBadge } from './hold-badge';

const CaptureHold = graphql(
  `
    mutation CaptureHold($key: String!, $input: CaptureHoldInput!) {
      captureHold(idempotencyKey: $key, input: $input) {
        ...Outcome
      }
    }
  `,
  [OutcomeFields],
);

export function CapturePage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Loaded query={useData(HoldQuery, { id })}>
      {({ hold }) => (hold ? <CaptureForm hold={hold} /> : <NotFound noun="hold" />)}
    </Loaded>
  );
}

/** It stays when the hold has closed, since it may still be waiting for its own answer. */
function CaptureForm({ hold: { id, status, description, entries } }: { hold: Hold }): ReactNode {
  const { today } = useSession();
  const navigate = useNavigate();
  return (
    <Page
      title="Capture this hold"
      badge={<HoldBadge status={status} />}
      subtitle="Post it as held, or change the entries to take less or to split off a commission. The rest is released."
      parent={[holdPath(id), 'Hold']}
    >
      <Form
        id={`capture-hold:${id}`}
        mutation={CaptureHold}
        title="Capture a hold"
        success="Hold captured"
        initial={{ ...valuesOfEntries(entries), description, effectiveOn: today }}
        toInput={(read) => ({
          holdId: id,
          description: read.text('description'),
          effectiveOn: read.text('effectiveOn'),
          ...read.onlyEdited({ entries: readEntries(read) }),
          ...referencesIn(read),
        })}
        onDone={() => void navigate(holdPath(id), { replace: true })}
      >
        <Fields>
          <div className="side-by-side wide-first">
            <TextField name="description" label="Description" />
            <DateField name="effectiveOn" label="Date" />
          </div>
          <EntryRows />
          <ReferenceFields noun="transaction" metadataHint="Left empty: the hold's." />
        </Fields>
        <Submit>Capture</Submit>
      </Form>
    </Page>
  );
}
