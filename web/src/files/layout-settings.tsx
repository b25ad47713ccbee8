import type { ReactNode } from 'react';
import { COMMON_ENCODINGS } from '../../../src/platform/values/encodings';
import { Labelled } from '../ui/controls';
import type { FileChoice } from './chosen-file';
import type { Sheet } from './sheet';

const SEPARATORS = { COMMA: 'Comma', SEMICOLON: 'Semicolon', TAB: 'Tab', BAR: 'Vertical bar' };
export const DATE_ORDERS = { DAY_FIRST: 'Day first', MONTH_FIRST: 'Month first', YEAR_FIRST: 'Year first' };
export const DECIMAL_MARKS = { POINT: 'Point: 1,234.50', COMMA: 'Comma: 1.234,50' };
export const ENCODINGS = Object.fromEntries(
  Object.entries(COMMON_ENCODINGS).map(([name, use]) => [name, `${name}: ${use}`]),
);
const HEADER_LINES_OFFERED = 30;

export function EncodingSetting({ choice, isInvalid }: { choice: FileChoice; isInvalid: boolean }): ReactNode {
  const value = choice.file?.input.encoding;
  return (
    <Setting
      label="Encoding"
      options={ENCODINGS}
      unset="Not chosen"
      {...{ value, isInvalid }}
      onChange={choice.setEncoding}
    />
  );
}

export function LayoutSettings({
  choice: { correct },
  layout,
}: {
  choice: FileChoice;
  layout: Sheet['layout'];
}): ReactNode {
  const length = (layout.headerLine ?? 0) + HEADER_LINES_OFFERED;
  const lines = Object.fromEntries(Array.from({ length }, (_, line) => [String(line), line ? `Line ${line}` : 'None']));
  return (
    <>
      <Setting
        label="Separator"
        options={SEPARATORS}
        value={layout.separator}
        onChange={(separator) => correct({ separator })}
      />
      <Setting
        label="Headings"
        options={lines}
        value={String(layout.headerLine)}
        onChange={(line) => correct({ headerLine: Number(line) })}
      />
      <Setting
        label="Dates"
        options={DATE_ORDERS}
        value={layout.dateOrder}
        onChange={(dateOrder) => correct({ dateOrder })}
      />
      <Setting
        label="Decimal mark"
        options={DECIMAL_MARKS}
        value={layout.decimalMark}
        onChange={(decimalMark) => correct({ decimalMark })}
      />
    </>
  );
}

interface SettingProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: NoInfer<Value> | null | undefined;
  unset?: string;
  isInvalid?: boolean;
  onChange: (value: Value) => void;
}

function Setting<Value extends string>(props: SettingProps<Value>): ReactNode {
  const { label, options, value, unset = 'As written', isInvalid, onChange } = props;

  return (
    <Labelled label={label}>
      {(id) => (
        <select
          id={id}
          value={value ?? ''}
          aria-invalid={isInvalid}
          onChange={({ target }) => onChange(target.value as Value)}
        >
          {!value && <option value="">{unset}</option>}
          {Object.entries<string>(options).map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Labelled>
  );
}
