import type { Feature } from '../../platform/features';
import { registerUploadRoutes } from './api/upload-routes';
import { personalData } from './personal-data';
import { pruneUploads } from './retention';

export const uploads: Feature = {
  routes: [registerUploadRoutes],
  jobs: [pruneUploads],
  personalData,
};
