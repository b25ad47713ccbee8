import { type ReactNode, useState } from 'react';
import { graphql, OutcomeFields } from '../api/graphql';
import { FormDialog } from '../forms/form-dialog';
import { useCloseDialog } from '../ui/actions';
import { Dialog, DialogButtons } from '../ui/dialog';
import { counted } from '../values/words';
import type { EndpointProps } from './endpoint-form';

const ReplayDeadLetters = graphql(
  `
    mutation ReplayDeadLetters($key: String!, $input: WebhookEndpointInput!) {
      replayWebhookDeadLetters(idempotencyKey: $key, input: $input) {
        ...Outcome
        count
        hasMore
      }
    }
  `,
  [OutcomeFields],
);

interface Replayed {
  count: number | null;
  hasMore: boolean | null;
}

export function ReplayAllDialog({ endpoint }: EndpointProps): ReactNode {
  const [replayed, setReplayed] = useState<Replayed>();
  if (replayed) return <Result {...replayed} onMore={() => setReplayed(undefined)} />;
  return (
    <FormDialog
      id={`replay-dead-letters:${endpoint.id}`}
      mutation={ReplayDeadLetters}
      title="Replay dead letters"
      description={`Deliveries to ${endpoint.url} that were given up are tried again, oldest first.`}
      submit="Replay"
      success="Replay done"
      toInput={() => ({ endpointId: endpoint.id })}
      onDone={setReplayed}
    />
  );
}

function Result({ count, hasMore, onMore }: Replayed & { onMore: () => void }): ReactNode {
  const close = useCloseDialog();
  return (
    <Dialog
      title={count ? `${counted(count, 'dead letter')} queued` : 'Nothing to replay'}
      description={hasMore ? 'More are left than one replay takes.' : 'No dead letters are left for this endpoint.'}
      onClose={close}
    >
      <DialogButtons>
        {hasMore && (
          <button type="button" className="button" onClick={onMore}>
            Replay more
          </button>
        )}
        <button type="button" className="button primary" onClick={(event) => event.detail < 2 && close()}>
          Done
        </button>
      </DialogButtons>
    </Dialog>
  );
}
