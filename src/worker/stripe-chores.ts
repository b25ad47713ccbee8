import type { Chore } from './chore';

export const STRIPE_CHORES: Chore[] = [];
