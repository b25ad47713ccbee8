import { type InputPath, Refusal } from '../../platform/values/refusal';
import type { Customer } from './customer.entity';

/** For whatever would bill them, or store something about them again. Money can still arrive and leave. */
export function refuseErased({ erasedAt }: Customer, path: InputPath): void {
  if (erasedAt !== null) {
    const message =
      'This customer has been erased, which cannot be undone. If they have come back, add a new customer.';
    throw new Refusal('CUSTOMER_ERASED', path, message);
  }
}
