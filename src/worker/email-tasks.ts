import type { Chore } from './chore';

export const EMAIL_CHORES: Chore[] = [];
