import type { ReactNode } from 'react';
import type { Named } from '../api/graphql';
import { CustomerField } from '../customers/customer-field';
import { Conflict } from '../forms/conflict';
import { CheckboxField, CurrencyField, DateField, type Options, SelectField, TextField } from '../forms/fields';
import { useForm } from '../forms/form-context';
import { Fields } from '../forms/form-parts';
import { FormReader } from '../forms/form-reader';
import { NumberField } from '../forms/number-field';
import { MailWarning } from '../invoices/mail-warning';
import { PricedFields } from '../invoices/priced-fields';
import { useSession } from '../session/session';
import { Section } from '../ui/page';
import { useDebounced } from '../ui/use-debounced';
import { dateProblem } from '../values/dates';
import { ComingPeriods } from './coming-periods';
import { DELIVERIES, type Schedule, TIMINGS } from './schedule';
import { keptCategory, readCalendar } from './schedule-input';

const INTERVALS: Options = [
  ['WEEK', 'Weeks'],
  ['MONTH', 'Months'],
  ['YEAR', 'Years'],
];

const FOLLOWS_CUSTOMER = 'Left empty: the customer’s.';

/** For a new schedule, unless one is given. */
export function ScheduleFields({ schedule }: { schedule?: Schedule }): ReactNode {
  const { values, change } = useForm();
  const terms = (
    <div className="side-by-side">
      <TextField name="purchaseOrder" label="Order number" isOptional />
      <TextField name="buyerReference" label="Buyer reference" hint={FOLLOWS_CUSTOMER} isOptional />
      <NumberField name="paymentTermsDays" label="Days to pay" hint={FOLLOWS_CUSTOMER} isOptional />
    </div>
  );
  return (
    <Fields>
      <div className="side-by-side wide-first">
        {!schedule && (
          <CustomerField hidesArchived suggestsCurrency onChoose={(customer) => change(keptCategory(customer))} />
        )}
        <SelectField name="send" label="Each invoice is" options={Object.entries(DELIVERIES)} />
        <CurrencyField />
        <NumberField name="platformFeePercent" label="Platform fee" isPercent />
      </div>
      {values.send === 'EMAIL' && <MailWarning />}
      {values.send !== 'DRAFT' && <CheckboxField name="applyCredit" label="Apply the customer’s credit, if any" />}
      <Conflict part="applyCredit" describe={(saved) => saved.applyCredit && 'Apply the customer’s credit'} />
      <PricedFields terms={terms} />
      <CalendarFields schedule={schedule} />
    </Fields>
  );
}

function CalendarFields({ schedule }: { schedule?: Schedule }): ReactNode {
  const { today } = useSession();
  const { values, status } = useForm();
  const canMoveStart = !schedule?.periods.totalCount;
  const read = new FormReader(values);
  const calendar = { ...readCalendar(read), recurringInvoiceId: schedule?.id };
  const isReadable = read.isValid && ![calendar.startsOn, calendar.endsOn].some((day) => day && dateProblem(day));
  const settled = JSON.parse(
    useDebounced(JSON.stringify(isReadable ? calendar : null)),
  ) as Named<'RecurringInvoicePreviewInput'> | null;
  return (
    <Section title="When">
      <div className="fields">
        <div className="side-by-side">
          <NumberField name="every" label="Every" />
          <SelectField name="interval" label="Interval" options={INTERVALS} />
          <SelectField name="timing" label="Billed" options={Object.entries(TIMINGS)} />
          {canMoveStart && <DateField name="startsOn" label="Starts on" />}
          <DateField name="endsOn" label="Ends on" hint="No period starts after this day." isOptional />
        </div>
        {canMoveStart && calendar.startsOn < today && (
          <CheckboxField name="catchUp" label="Also bill the periods that began before today" />
        )}
        {schedule?.status === 'PAUSED' && <p className="muted">It stays paused. If you resumed it today:</p>}
        {/* Once the form is sent, the books may hold it already, and the preview would start from there. */}
        {settled && status === 'editable' && <ComingPeriods input={settled} />}
      </div>
    </Section>
  );
}
