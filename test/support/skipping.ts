import { citusWorkers } from './databases';
import { isBehindPgBouncer } from './pgbouncer';

const isOnCitus = citusWorkers().length > 0;

// For tests that hold in only some of the runs of docs/scaling.md. A comment above each says why.
export const testUnlessOnCitus = isOnCitus ? test.skip : test;
export const describeUnlessOnCitus = isOnCitus ? describe.skip : describe;
export const describeOnCitus = isOnCitus ? describe : describe.skip;
export const testUnlessPooled = isBehindPgBouncer ? test.skip : test;
