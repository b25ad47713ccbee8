import type { Feature } from '../shell/feature';
import { headlines, subjects } from './activity';
import { CapturePage } from './capture-form';
import { HoldList, OpenHolds } from './hold-list';
import { HoldPage } from './hold-page';
import { PlaceForm } from './place-form';

export const holds: Feature = {
  pages: [
    { path: '/ledger/holds', component: HoldList, tab: 'Holds' },
    { path: '/ledger/holds/new', component: PlaceForm, role: 'WRITER' },
    { path: '/ledger/holds/:id', component: HoldPage },
    { path: '/ledger/holds/:id/capture', component: CapturePage, role: 'WRITER' },
  ],
  accountViews: [{ name: 'holds', label: 'Open holds', component: OpenHolds }],
  headlines,
  subjects,
};
