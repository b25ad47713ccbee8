import { randomUUID } from 'node:crypto';
import type { Lines } from './line';
import type { Scene } from './scene';

const invitation = (): object => ({ email: `${randomUUID()}@example.com`, role: 'READER' });

export const invited = async (scene: Scene): Promise<{ userId: string }> => ({
  userId: await scene.mutate('inviteUser', invitation()),
});

export const people: Lines = {
  async examples(scene) {
    await scene.many(10, () => invited(scene));
    return {};
  },
  lines: [
    { mutation: 'inviteUser', input: invitation },
    { mutation: 'changeUserRole', input: async (scene) => ({ ...(await invited(scene)), role: 'WRITER' }) },
    { mutation: 'endUserSessions', input: invited },
    { mutation: 'removeUser', input: invited },
    { query: 'me { name role }' },
    { query: 'users(first: 10) { nodes { email role status sessions { lastUsedAt } } }' },
  ],
};
