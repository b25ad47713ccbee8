import { GraphiQL } from 'graphiql';
import { type ReactNode, useState } from 'react';
import { KeyField } from './key-field';
import { useConnection } from './use-connection';
import { WalkThrough } from './walk-through';
import { firstTab } from './walk-through-steps';

const DEFAULT_TABS = [firstTab()];

/** GraphiQL under a bar with the key and the walk-through. The key lives only in this page's memory. */
export function Explorer(): ReactNode {
  const [apiKey, setApiKey] = useState('');
  const [stepsSlot, setStepsSlot] = useState<HTMLElement | null>(null);
  const { transport, status } = useConnection(apiKey);
  const isConnected = status.state === 'accepted';
  return (
    <>
      <header className="page-header">
        <KeyField value={apiKey} status={status} onChange={setApiKey} />
        <nav aria-label="Walk-through" ref={setStepsSlot} />
      </header>
      <GraphiQL
        brand="Quittance"
        transport={transport}
        // Introspection needs a key too. Null holds it back, and undefined lets it run.
        schema={isConnected ? undefined : null}
        defaultTabs={DEFAULT_TABS}
        defaultEditorToolsVisibility="variables"
        shouldPersistHeaders={false}
      >
        {stepsSlot && <WalkThrough slot={stepsSlot} isConnected={isConnected} />}
      </GraphiQL>
    </>
  );
}
