import type { Feature } from '../../platform/features';
import { registerAccountRoutes } from './api/account-routes';
import * as actorApi from './api/actor.resolver';
import { registerLinkRoutes } from './api/link-routes';
import { registerSessionRoutes } from './api/session-routes';
import * as userApi from './api/user.resolver';
import './extension';
import { forgetLapsed } from './forget-lapsed';
import { emailLinks } from './links/email-links';
import { UserLink } from './links/link.entity';
import { SessionAuthenticator } from './sessions/authenticator';
import { Session } from './sessions/session.entity';
import { hasActiveAdmin } from './user-changes';
import { User } from './user.entity';
import { PEOPLE_AGREE_WITH_LOG } from './verify-rules';

export const people: Feature = {
  entities: [User, Session, UserLink],
  resolvers: [actorApi, userApi],
  routes: [registerSessionRoutes, registerLinkRoutes, registerAccountRoutes],
  pages: ['account', 'invitation', 'forgot-password', 'reset-password'],
  principals: [SessionAuthenticator],
  leftOutOfBackups: ['sessions', 'guess_allowances'],
  hasAdmin: hasActiveAdmin,
  jobs: [emailLinks, forgetLapsed],
  eventTypes: [
    'user.invited',
    'user.joined',
    'user.renamed',
    'user.role_changed',
    'user.removed',
    'user.password_changed',
    'user.signed_in',
    'user.signed_out',
    'user.sessions_ended',
  ],
  verify: { totals: [PEOPLE_AGREE_WITH_LOG] },
  visibility: { records: [{ entity: User, role: 'ADMIN' }] },
};
