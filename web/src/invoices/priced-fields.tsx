import { type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { graphql, type Named } from '../api/graphql';
import type { Values } from '../commands/command';
import { Conflict } from '../forms/conflict';
import { CheckboxField, LongTextField } from '../forms/fields';
import { useForm } from '../forms/form-context';
import { FormReader } from '../forms/form-reader';
import { RowList } from '../forms/row-list';
import { useSession } from '../session/session';
import { Section } from '../ui/page';
import { blankLine, describeLines, readPricing, usesMore } from './draft-input';
import { LineFields } from './line-fields';
import { LiveTotals } from './live-totals';
import { TotalsParts } from './totals';

const Preview = graphql(
  `
    query Preview($input: InvoicePricingInput!) {
      totals: previewInvoice(input: $input) {
        ...Totals
      }
    }
  `,
  [TotalsParts],
);

/** A form's lines, memo and totals. `terms` are its fields that stay hidden until they are asked for or in use. */
export function PricedFields({ terms }: { terms: ReactNode }): ReactNode {
  const { tenant } = useSession();
  const { values } = useForm();
  const [showsMore, setShowsMore] = useState(false);
  // Once shown they stay, or clearing the last one in use would take it away while it is typed in.
  if (!showsMore && usesMore(values)) setShowsMore(true);
  const termsBox = useRef<HTMLDivElement>(null);

  function showMore(): void {
    flushSync(() => setShowsMore(true));
    termsBox.current?.querySelector('input')?.focus();
  }

  return (
    <>
      <div ref={termsBox}>
        {showsMore ? (
          terms
        ) : (
          <button type="button" className="link" onClick={showMore}>
            Add terms, references, units or tax categories
          </button>
        )}
      </div>
      <Section title="Lines">
        <CheckboxField name="pricesIncludeTax" label="Prices include tax" />
        <Conflict part="pricesIncludeTax" describe={(saved) => saved.pricesIncludeTax && 'Prices include tax'} />
        <RowList
          name="lines"
          noun="Line"
          className="invoice-line"
          minimum={1}
          blankRow={blankLine(tenant.defaultTaxPercent)}
        >
          {(row) => <LineFields row={row} showsMore={showsMore} />}
        </RowList>
        <Conflict part="lines" describe={describeLines} />
      </Section>
      <div className="side-by-side">
        <LongTextField name="memo" label="Memo" hint="The customer sees this." isOptional />
        <LiveTotals preview={Preview} input={pricingIn(values)}>
          Totals appear when every line has a price.
        </LiveTotals>
      </div>
    </>
  );
}

function pricingIn(values: Values): Named<'InvoicePricingInput'> | null {
  const read = new FormReader(values);
  const pricing = readPricing(read);
  // A description does not change the price, so it is neither waited for nor sent.
  if (Object.keys(read.problems).some((name) => !name.endsWith('.description'))) return null;
  return { ...pricing, lines: pricing.lines.map((line) => ({ ...line, description: '-' })) };
}
