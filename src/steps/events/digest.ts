import { lastWeekOf } from '../../game/board.ts';
import { WEEKLY_MODES } from '../../game/rules.ts';
import type { Digest, Named } from '../../records/news.ts';
import { boardOf, withNames } from '../boards.ts';
import { guildOf } from '../guild.ts';
import { memberOf } from '../members.ts';
import { dropNotices, saveNotice } from '../notices.ts';
import type { Scope } from '../scope.ts';
import { dayResultOf } from './dailies.ts';

const withName = async (scope: Scope, userId: string): Promise<Named> => ({
  userId,
  name: (await memberOf(scope, userId)).name,
});

const dropDigest = (scope: Scope): number => dropNotices(scope, ({ news }) => news.kind === 'digest');

/** Moves a digest that has not been posted yet to the new channel, or deletes it if there is no channel. */
export function moveDigest(scope: Scope, channelId: string | undefined): void {
  for (const [id, notice] of scope.tx.list('notice')) {
    if (notice.news.kind !== 'digest' || notice.channelId === channelId) continue;
    if (channelId) scope.tx.put('notice', id, { ...notice, channelId });
    else scope.tx.delete('notice', id);
  }
}

/** Saves a digest of the day before `today` as a notice, unless there is nothing to report. */
export async function makeDigest(scope: Scope, today: number, owesChampions: boolean): Promise<void> {
  const { champion, digestChannelId: channelId } = guildOf(scope);
  const result = await dayResultOf(scope, today - 1);
  const lastWeek = owesChampions ? await topThreesOf(scope) : [];
  if (!channelId || (result.played === 0 && lastWeek.length === 0)) return;
  const finishers = await Promise.all(
    result.finishers.map(async (finisher) => ({ ...finisher, ...(await withName(scope, finisher.userId)) })),
  );
  const winner = lastWeek.find(({ mode, place }) => mode === champion?.mode && place === 1);
  const crowned = champion && winner && { userId: winner.userId, roleId: champion.roleId };
  dropDigest(scope);
  saveNotice(
    scope,
    { id: `digest-${result.day}`, channelId },
    { kind: 'digest', ...result, finishers, lastWeek, crowned },
  );
}

async function topThreesOf(scope: Scope): Promise<Digest['lastWeek']> {
  const byMode = WEEKLY_MODES.map(async (mode) => {
    const places = await withNames(scope, lastWeekOf(await boardOf(scope, `${mode}-week`)));
    return places.map(({ week, ...place }) => ({ ...place, mode }));
  });
  return (await Promise.all(byMode)).flat();
}

/** Takes a member's name out of a digest that has not been posted yet. */
export function removeFromDigest({ tx }: Scope, userId: string): void {
  const isOther = (named: Named): boolean => named.userId !== userId;
  for (const [id, { news, ...notice }] of tx.list('notice')) {
    if (news.kind !== 'digest' || [...news.finishers, ...news.lastWeek].every(isOther)) continue;
    const finishers = news.finishers.filter(isOther);
    const lastWeek = news.lastWeek.filter(isOther);
    const crowned = news.crowned?.userId === userId ? undefined : news.crowned;
    if (news.played === 0 && lastWeek.length === 0) tx.delete('notice', id);
    else tx.put('notice', id, { ...notice, news: { ...news, finishers, lastWeek, crowned } });
  }
}
