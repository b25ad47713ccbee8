import { FieldResolver, Resolver, Root } from 'type-graphql';
import type { Transaction } from '../../../platform/database/transaction';
import { VERSION_FIELD } from '../../../platform/graphql/expected-version';
import { mutationsFor } from '../../../platform/graphql/mutation';
import type { Reader } from '../../../platform/graphql/reader';
import { Costly, Reads, Relation } from '../../../platform/graphql/resolvers';
import type { Tenant } from '../../../platform/writer/tenant.entity';
import { versionOf } from '../../../platform/writer/versions';
import { TenantPayload, TenantType } from '../../tenants/api/tenant.types';
import { configureDocuments } from '../configure-documents';
import { settingsOf, type StyleSettings } from '../document-style.entity';
import { findStyle } from '../find-style';
import { DocumentStyleType } from './style.types';

@Resolver(() => TenantType)
export class TenantStyleResolver {
  @Relation(() => DocumentStyleType, 'How its PDFs and emails look from now on.')
  documentStyle(@Root() { id }: Tenant, @Reads() reader: Reader): Promise<StyleSettings> {
    return reader.load(presentSettings, id);
  }
}

@Resolver(() => DocumentStyleType)
export class DocumentStyleResolver {
  @FieldResolver(() => String, VERSION_FIELD)
  @Costly()
  version(@Root() settings: StyleSettings): string {
    return versionOf(settings);
  }
}

async function presentSettings(transaction: Transaction): Promise<StyleSettings[]> {
  return [settingsOf(await findStyle(transaction))];
}

export const styleMutations = mutationsFor('ADMIN', TenantPayload, [
  [configureDocuments, 'Sets the logo, accent colour, legal footer and paper size. Sent documents keep theirs.'],
]);
