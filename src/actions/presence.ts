import { SOLE_ID } from '../records/index.ts';
import { changeGuild, guildOf } from '../steps/guild.ts';
import type { Deps } from '../steps/scope.ts';
import { inGuild } from './run.ts';

const KEEP_AFTER_REMOVAL_MS = 30 * 86_400_000;

/** Marks a server that has removed the bot, and erases it 30 days later, unless the bot is back by then. */
export function settlePresence(deps: Deps, guildId: string, hasBot: boolean): Promise<'marked' | 'erased' | undefined> {
  return inGuild(deps, guildId, async (scope) => {
    const { dueAt: eraseAt } = guildOf(scope);
    const latest = scope.now + KEEP_AFTER_REMOVAL_MS;
    if (hasBot) {
      if (eraseAt !== undefined) changeGuild(scope, { dueAt: undefined });
      return undefined;
    }
    if (eraseAt === undefined || eraseAt > latest) {
      changeGuild(scope, { dueAt: latest });
      return 'marked';
    }
    if (eraseAt > scope.now) return undefined;
    await scope.tx.eraseSome();
    return scope.tx.live('guild', SOLE_ID) ? undefined : 'erased';
  });
}
