import type { Feature } from '../shell/feature';
import { headline } from '../shell/headlines';
import { erasureActions } from './dialogs';
import { ErasedSection } from './erasure';

export const erasure: Feature = {
  customerActions: [erasureActions],
  customerSections: [ErasedSection],
  headlines: [headline('customer.erased')],
};
