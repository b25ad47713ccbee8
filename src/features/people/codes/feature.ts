import type { Feature } from '../../../platform/features';
import { registerCodesRoutes } from './api/codes-routes';
import * as codesApi from './api/codes.resolver';
import { Enrolment } from './enrolment.entity';
import { CODE_SECRET, deleteEnrolment } from './enrolments';
import { spendCode } from './spend-code';
import { describeCodes } from './state';

export const oneTimeCodes: Feature = {
  entities: [Enrolment],
  resolvers: [codesApi],
  routes: [registerCodesRoutes],
  signIn: { state: describeCodes, checkCode: spendCode, onRemove: deleteEnrolment },
  secrets: [CODE_SECRET],
  eventTypes: [
    'user.codes_enabled',
    'user.codes_disabled',
    'user.codes_reset',
    'user.recovery_code_used',
    'user.recovery_codes_renewed',
    'tenant.codes_required',
    'tenant.codes_waived',
  ],
};
