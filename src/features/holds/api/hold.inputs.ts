import { ArgsType, Field, ID, InputType } from 'type-graphql';
import { IsList, IsMetadata, IsName, IsNotBlank, IsText } from '../../../platform/graphql/rules';
import { DateScalar, DateTimeScalar, JsonScalar } from '../../../platform/graphql/scalars';
import { NullableField } from '../../../platform/graphql/types';
import type { Day } from '../../../platform/values/dates';
import type { JsonObject } from '../../../platform/values/json';
import { Nested } from '../../../platform/writer/input-errors';
import { LedgerEntryInput, ReferencesInput } from '../../ledger/api/transaction.types';
import type { HoldStatus } from '../hold.entity';
import { HoldStatusEnum } from './hold.types';

@InputType({ description: 'A transaction to come, whose funds are to be set aside.' })
export class PlaceHoldInput {
  @Field(() => String, { description: 'What it is for.' })
  @IsNotBlank()
  @IsText()
  description!: string;

  @Field(() => [LedgerEntryInput], { description: 'They must balance in each currency.' })
  @IsList(1)
  @Nested(() => LedgerEntryInput)
  entries!: LedgerEntryInput[];

  @NullableField(() => DateTimeScalar, 'When it lapses, in the future. Left out: never.')
  expiresAt?: Date;

  @NullableField(() => String, "Unique among the tenant's holds, so that a retry under a new key is still caught.")
  @IsName()
  externalId?: string;

  @NullableField(() => JsonScalar, 'Your own data, which never changes. Its transaction takes it, unless given other.')
  @IsMetadata()
  metadata?: JsonObject;
}

@InputType({ description: 'The hold to post. The other fields are about its transaction.' })
export class CaptureHoldInput extends ReferencesInput {
  @Field(() => ID, { description: 'An open hold.' })
  holdId!: string;

  @NullableField(
    () => [LedgerEntryInput],
    'Left out: as held. Otherwise any balanced entries, such as a smaller amount and a fee. The rest is released.',
  )
  @IsList(1)
  @Nested(() => LedgerEntryInput)
  entries?: LedgerEntryInput[];

  @NullableField(() => String, "Defaults to the hold's.")
  @IsNotBlank()
  @IsText()
  description?: string;

  @NullableField(() => DateScalar, 'Defaults to today.')
  effectiveOn?: Day;
}

@InputType({ description: 'The hold to give up.' })
export class ReleaseHoldInput {
  @Field(() => ID, { description: 'An open hold.' })
  holdId!: string;
}

@ArgsType()
export class HoldFilter {
  @NullableField(() => [HoldStatusEnum], 'In any of these.')
  statuses?: HoldStatus[] | null;

  @NullableField(() => String, 'With an entry for this account, or for one of its sub-accounts.')
  accountCode?: string | null;

  @NullableField(() => String, 'The hold with this id of yours.')
  externalId?: string | null;
}
