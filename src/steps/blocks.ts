import type { Scope } from './scope.ts';

export const isBlocked = ({ tx }: Scope, userId: string): boolean => tx.live('block', userId) !== undefined;
