import { Field, ID, InputType, Int, ObjectType } from 'type-graphql';
import { connectionOf } from '../../../platform/graphql/connection';
import { DateScalar, DateTimeScalar } from '../../../platform/graphql/scalars';
import { enumOf, NodeType, NullableField, PayloadType, UserErrorCodeEnum } from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import type { UserErrorCode } from '../../../platform/values/refusal';
import { RecurringPeriod, type RecurringPeriodStatus } from '../recurring-period.entity';

const RecurringPeriodStatusEnum = enumOf<RecurringPeriodStatus>('RecurringPeriodStatus', 'What became of a period.', {
  DUE: 'A worker is about to issue it.',
  FAILED: 'It could not be issued, and is tried again.',
  ISSUED: 'It has its invoice or draft. If that is cancelled, it gets no other.',
  SKIPPED: 'It was given up, and gets no invoice.',
});

@ObjectType('PlannedPeriod', { description: 'A period of a schedule, and the day on which it is billed.' })
export class PlannedPeriodType {
  @Field(() => DateScalar, { description: 'Its first day.' })
  startsOn!: Day;

  @Field(() => DateScalar, { description: 'Its last day.' })
  endsOn!: Day;

  @Field(() => DateScalar, { description: 'When it comes due. An invoice that is made later has that later date.' })
  billingDay!: Day;
}

@NodeType(RecurringPeriod, 'A period that has come due. It gets at most one invoice.')
export class RecurringPeriodType extends PlannedPeriodType {
  @Field(() => RecurringPeriodStatusEnum, { description: 'What became of it.' })
  status!: RecurringPeriodStatus;

  @NullableField(() => UserErrorCodeEnum, 'Why it is FAILED, for programs. Null also if the cause is with the server.')
  failureCode?: UserErrorCode;

  @NullableField(() => String, 'Why it is FAILED, and what to do about it, with a line for each cause.')
  failureReason?: string;

  @Field(() => Int, { description: "How many of the workers' attempts have failed." })
  failureCount!: number;

  @NullableField(() => DateTimeScalar, 'When a worker may next try it. Null once it is ISSUED or SKIPPED.')
  nextAttemptAt?: Date;
}

export const { Connection: RecurringPeriodConnection } = connectionOf('RecurringPeriod', () => RecurringPeriodType);

@InputType({ description: 'Names a period.' })
export class RecurringPeriodIdInput {
  @Field(() => ID, { description: 'A period that is DUE or FAILED.' })
  periodId!: string;
}

@InputType({ description: 'The period to issue now.' })
export class IssueRecurringPeriodInput extends RecurringPeriodIdInput {
  @NullableField(() => Boolean, 'True bills what the schedule says now, and not what it said on the billing day.')
  useCurrentTemplate?: boolean;
}

@PayloadType('The outcome of a change to a period.')
export class RecurringPeriodPayload {
  @NullableField(() => RecurringPeriodType, 'Null on a refusal.')
  period?: RecurringPeriod;
}
