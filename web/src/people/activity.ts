import { graphql } from '../api/graphql';
import { subject } from '../shell/headlines';

const UserSubject = graphql(`
  fragment UserSubject on User {
    userEmail: email
  }
`);

export const subjects = [subject(UserSubject, ({ userEmail }) => ({ path: '/settings/people', about: userEmail }))];
