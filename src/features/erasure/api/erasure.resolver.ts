import { Ctx, Mutation, Resolver, Root } from 'type-graphql';
import type { Context } from '../../../platform/graphql/context';
import type { Reader } from '../../../platform/graphql/reader';
import { Access, Costly, Reads, Relation } from '../../../platform/graphql/resolvers';
import { type IdempotentPayload, Input, Key, Submits, type Submitter } from '../../../platform/graphql/submit';
import { UserErrorType } from '../../../platform/graphql/types';
import type { Obstacle } from '../../../platform/personal-data';
import { CustomerPayload, CustomerType } from '../../customers/api/customer.types';
import type { Customer } from '../../customers/customer.entity';
import { eraseCustomer } from '../erase-customer';
import { Erasure } from '../erasure.entity';
import { finishErasure } from '../finish-erasure';
import { countKept, findObstacles, type KeptRecords } from '../holdings';
import { EraseCustomerInput, ErasureType, KeptRecordsType } from './erasure.types';

const MAX_ERASING_SECONDS = 5;

@Resolver(() => CustomerType)
export class CustomerErasureResolver {
  @Access('ADMIN')
  @Mutation(() => CustomerPayload, {
    nullable: true,
    description: `Removes a customer's personal data for good, cancels their drafts, and ends their schedules, keys and links. Issued documents, bank lines and the books stay: \`customer.erasure.kept\` lists them. So do texts that may be about a namesake, idempotency keys and earlier backups. It is refused while money is owed either way. What takes over ${MAX_ERASING_SECONDS} seconds goes on after the reply.`,
  })
  async eraseCustomer(
    @Key() key: string,
    @Input(EraseCustomerInput) input: EraseCustomerInput,
    @Submits() submit: Submitter,
    @Ctx() { services, principal: { tenantId } }: Context,
  ): Promise<IdempotentPayload> {
    const payload = await submit.one(eraseCustomer, key, input);
    if (payload.userErrors.length > 0) return payload;
    const deadline = performance.now() + MAX_ERASING_SECONDS * 1000;
    await finishErasure(services, { tenantId, customerId: input.customerId }, () => performance.now() > deadline).catch(
      (err: unknown) => services.logger.warn({ tenantId, err }, 'left an erasure to the worker'),
    );
    return payload;
  }

  @Relation(() => ErasureType, 'What stands in the way of erasing the customer, and what stays. Staff only.')
  async erasure(@Root() { id }: Customer, @Reads() reader: Reader): Promise<Readonly<ErasureType>> {
    return (await reader.findBy(Erasure, 'customerId', id)) ?? { customerId: id };
  }
}

@Resolver(() => ErasureType)
export class ErasureResolver {
  @Relation(() => [UserErrorType], 'Why `eraseCustomer` would be refused now.')
  @Costly()
  async obstacles(@Root() erasure: ErasureType, @Reads() reader: Reader): Promise<Obstacle[]> {
    return erasure instanceof Erasure ? [] : findObstacles(await reader.transaction(), erasure.customerId);
  }

  @Relation(() => [KeptRecordsType], 'What stays, and why.')
  @Costly()
  async kept(@Root() { customerId }: ErasureType, @Reads() reader: Reader): Promise<KeptRecords[]> {
    return countKept(await reader.transaction(), customerId);
  }
}
