import type { ResultOf } from 'gql.tada';
import { graphql } from '../api/graphql';

export const PersonFields = graphql(`
  fragment Person on User {
    id
    email
    name
    role
    status
    hasCodes
    invitationExpiresAt
    lastSignedInAt
  }
`);

export type Person = ResultOf<typeof PersonFields>;

export function nameOf({ name, email }: Person): string {
  return name ?? email;
}
