import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { LongTextField, TextField } from '../forms/fields';
import type { FormReader } from '../forms/form-reader';
import { MoreFields } from '../forms/more-fields';
import { Section } from '../ui/page';
import { type Metadata, readMetadata, writeMetadata, writeValue } from '../values/metadata';

export function MetadataField({ hint = '' }: { hint?: string }): ReactNode {
  const form = 'A name and a value on each line, such as order: 1042.';
  return <LongTextField name="metadata" label="Metadata" isOptional hint={`${form} ${hint}`} />;
}

export function metadataIn(read: FormReader): Metadata | null {
  const text = read.optional('metadata');
  if (text === null) return null;
  const metadata = readMetadata(text);
  if (!metadata) read.refuse('metadata', 'Each line needs a name of its own, a colon and a value.');
  return metadata ?? null;
}

/** What a caller's own system knows a transaction or a hold by. */
export function ReferenceFields({ noun, metadataHint }: { noun: string; metadataHint?: string }): ReactNode {
  return (
    <MoreFields label="Add an external ID or metadata" names={['externalId', 'metadata']}>
      <div className="side-by-side">
        <TextField name="externalId" label="External ID" isOptional hint={`Your own, which no other ${noun} has.`} />
        <MetadataField hint={metadataHint} />
      </div>
    </MoreFields>
  );
}

export function referencesIn(read: FormReader): { externalId: string | null; metadata: Metadata | null } {
  return { externalId: read.optional('externalId'), metadata: metadataIn(read) };
}

/** With `findsTransactions`, each value leads to all transactions that have it. */
export function MetadataSection(props: { metadata: unknown; findsTransactions?: boolean }): ReactNode {
  const values = Object.entries((props.metadata ?? {}) as Metadata);
  if (values.length === 0) return null;
  return (
    <Section title="Metadata">
      <dl className="details">
        {values.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>
              {props.findsTransactions ? (
                <Link to={`/ledger/journal?${new URLSearchParams({ metadata: writeMetadata({ [name]: value }) })}`}>
                  {writeValue(value)}
                </Link>
              ) : (
                writeValue(value)
              )}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
