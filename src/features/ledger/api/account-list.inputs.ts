import { ArgsType } from 'type-graphql';
import { IsText, MAX_NAME_LENGTH } from '../../../platform/graphql/rules';
import { NullableField } from '../../../platform/graphql/types';
import type { AccountType } from '../account.entity';
import { AccountTypeEnum } from './account.types';

@ArgsType()
export class AccountFilter {
  @NullableField(
    () => String,
    'Part of the code, name or number, in any letter case. It finds sub-accounts too, and lists the newest first.',
  )
  @IsText(MAX_NAME_LENGTH)
  search?: string | null;

  @NullableField(() => String, 'Only the sub-accounts of this account.')
  parentCode?: string | null;

  @NullableField(() => AccountTypeEnum, 'Only accounts of this type.')
  type?: AccountType | null;

  @NullableField(() => Boolean, 'Only archived accounts, or only the others. Left out: both.')
  archived?: boolean | null;
}
