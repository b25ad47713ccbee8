import type { Feature } from '../shell/feature';

export const banking: Feature = {
  pages: [],
};
