import type { FastifyInstance } from 'fastify';
import type { PrincipalSourceClass } from './access/principals';
import type { Visibility } from './access/visibility';
import type { EntityClass } from './database/entity';
import type { Export } from './exports/export';
import type { Job } from './jobs/job';
import type { EventTraces, Holding } from './personal-data';
import { QuotaBucket } from './quotas/quota-bucket.entity';
import type { StoredSecret } from './secrets/stored-secret';
import type { Services } from './services';
import type { Checks } from './verify/checks';
import { BookHead } from './writer/book-head.entity';
import type { BookRule } from './writer/book-rules';
import { Event, type EventType } from './writer/event.entity';
import { Metadata } from './writer/metadata.entity';
import type { SnapshotLayout } from './writer/snapshots';
import { StoredOutcome } from './writer/stored-outcome.entity';
import { Tenant } from './writer/tenant.entity';

type ResolverClass = new () => object;

/** All that the platform knows of a feature. Each declares itself in its `feature.ts`. */
export interface Feature {
  entities?: EntityClass[];
  /** Modules that export only resolver classes, singly or in lists. */
  resolvers?: Record<string, ResolverClass | ResolverClass[]>[];
  routes?: ((app: FastifyInstance, services: Services) => void | Promise<void>)[];
  /** The first step of each of its paths in the dashboard, which the server must answer on a reload. */
  pages?: string[];
  /** The kinds of caller that it authenticates. */
  principals?: PrincipalSourceClass[];
  eventTypes?: EventType[];
  /** How to refuse what its triggers do not allow. */
  bookRules?: BookRule[];
  verify?: Checks;
  /** How the snapshots of its most frequent events are stored. */
  snapshots?: SnapshotLayout[];
  visibility?: Visibility;
  /** The columns that it fills with `Keyring.seal`. */
  secrets?: StoredSecret[];
  /** Tables whose rows a restore must not bring back, such as sign-ins that may have been ended or used since. */
  leftOutOfBackups?: string[];
  exports?: Export[];
  /** What it holds about a customer, how that is erased and exported, and what must stay. */
  personalData?: Holding[];
  eventTraces?: EventTraces;
  jobs?: Job[];
  /** For /metrics. Each is read at every scrape. */
  gauges?: { name: string; help: string; read(services: Services): Promise<number> }[];
}

type ListOf<Value> = Value extends unknown[] ? Value : Value[];

let installed: readonly Feature[] | undefined;

export function installFeatures(features: readonly Feature[]): void {
  installed = features;
}

/** What all features declare under this name, in their order. Call it once they are loaded, not while. */
export function declared<Name extends keyof Feature>(name: Name): ListOf<NonNullable<Feature[Name]>> {
  if (!installed) throw new Error('Import src/features first.');
  return installed.flatMap((feature): unknown => feature[name] ?? []) as ListOf<NonNullable<Feature[Name]>>;
}

export function allEntities(): EntityClass[] {
  return [QuotaBucket, BookHead, Event, Metadata, StoredOutcome, Tenant, ...declared('entities')];
}
