import type { Feature } from '../../platform/features';
import { ApiKey } from './api-key.entity';
import * as apiKeyApi from './api/api-key.resolver';
import { Authenticator } from './authenticator';
import { personalData } from './personal-data';

export const access: Feature = {
  entities: [ApiKey],
  resolvers: [apiKeyApi],
  pages: ['developers'],
  principals: [Authenticator],
  eventTypes: ['api_key.created', 'api_key.revoked'],
  visibility: {
    records: [{ entity: ApiKey, role: 'ADMIN' }],
    customerFields: {
      Query: 'viewer',
      ApiKey: 'id name role prefix customer requestsPerMinute createdAt expiresAt revokedAt',
    },
  },
  personalData,
};
