import type { LucideIcon } from 'lucide-react';
import { type ComponentType, createContext, use } from 'react';
import { type Role, useSession } from '../session/session';
import type { Headline, Subject } from './headlines';

/**
 * All that the dashboard's shared parts know of a feature. Each declares itself in its `feature.ts`.
 * A page that later features add to, such as a customer's, adds a field here for that.
 */
export interface Feature {
  pages?: FeaturePage[];
  /** Controls that stand above the navigation, on every page. */
  tools?: ComponentType[];
  /** The events that Recent activity shows. One change can make several, so these should tell each story once. */
  headlines?: Headline[];
  /** How Recent activity and the audit log name the records that events are about, and where they lead. */
  subjects?: Subject[];
}

export interface FeaturePage {
  /** The server answers a reload only if one of its own features has this path's first step in `pages`. */
  path: `/${string}`;
  component: ComponentType;
  /** The least that may open it. Left out: any. */
  role?: Role;
  /** It opens without signing in, and stands outside the navigation. */
  isPublic?: boolean;
  /** Its entry in the navigation, where the lowest place comes first. */
  section?: { label: string; icon: LucideIcon; place: number };
  /** Its label among the tabs of the section that its path is in, which may be another feature's. */
  tab?: string;
}

export const Features = createContext<readonly Feature[]>([]);

/** What all features declare under this name, in their order. */
export function useDeclared<Name extends keyof Feature>(name: Name): NonNullable<Feature[Name]> {
  return use(Features).flatMap((feature): unknown[] => feature[name] ?? []) as NonNullable<Feature[Name]>;
}

export function useAllowedPages(): FeaturePage[] {
  const { can } = useSession();
  return useDeclared('pages').filter(({ role = 'READER' }) => can(role));
}

/** The tabs of a section such as `/ledger`, if there is a choice. */
export function useTabs(section: string): (readonly [path: string, label: string])[] | undefined {
  const tabs = useAllowedPages().flatMap(({ path, tab }) =>
    tab && `${path}/`.startsWith(`${section}/`) ? [[path, tab] as const] : [],
  );
  return tabs.length > 1 ? tabs : undefined;
}
