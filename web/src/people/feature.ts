import type { Feature } from '../shell/feature';
import { AccountPage } from './account-page';
import { subjects } from './activity';
import { ForgotPasswordPage } from './forgot-password-page';
import { InvitationPage, ResetPasswordPage } from './link-pages';
import { PeoplePage } from './people-page';
import { SetUpPage } from './set-up-page';

export const people: Feature = {
  pages: [
    { path: '/account', component: AccountPage },
    { path: '/settings/people', component: PeoplePage, role: 'ADMIN', tab: 'People' },
    { path: '/set-up', component: SetUpPage, isPublic: true },
    { path: '/invitation', component: InvitationPage, isPublic: true },
    { path: '/forgot-password', component: ForgotPasswordPage, isPublic: true },
    { path: '/reset-password', component: ResetPasswordPage, isPublic: true },
  ],
  subjects,
};
