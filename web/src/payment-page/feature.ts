import type { Feature } from '../shell/feature';
import { LinkSection } from './link-section';

export const paymentPage: Feature = {
  invoiceSections: [LinkSection],
};
