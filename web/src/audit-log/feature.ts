import { ScrollText } from 'lucide-react';
import type { Feature } from '../shell/feature';
import { AuditLogPage } from './audit-log-page';

export const auditLog: Feature = {
  pages: [
    { path: '/audit-log', component: AuditLogPage, section: { label: 'Audit log', icon: ScrollText, place: 65 } },
  ],
};
