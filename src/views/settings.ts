import { channelMention, roleMention } from 'discord.js';
import type { ChampionRole } from '../records/guild.ts';
import type { RoleObstacle } from '../records/role-changes.ts';
import type { GuildSettings, OutcomeOf } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { cannotPostIn, isPermission, type Obstacle, type Permission } from './obstacles.ts';
import { atAndFromNow, channelList, dotted, lines } from './parts.ts';
import { EMBED_LENGTH, noteOrCard } from './render.ts';
import { owedRoleLines, unfitRole } from './roles.ts';
import { type Audience, note, type View } from './view.ts';

const championLine = (champion: ChampionRole | undefined, text: Text): string =>
  champion ? text.events.champion(roleMention(champion.roleId), text.modes[champion.mode]) : text.admin.off.champion;

/** With `showsCommands`, it names the commands that change the settings, and also lists those that are off. */
function settingLines(settings: GuildSettings, { text, serverLanguage }: Audience, showsCommands: boolean): string {
  const { allowedChannels, timeZone, language, standingRaces, digestChannelId, champion } = settings;
  const { admin, events } = text;
  const line = (command: keyof typeof admin.howTo, words: string, isOn: unknown = true): string | false =>
    showsCommands ? dotted(words, admin.howTo[command]) : Boolean(isOn) && words;
  const races = standingRaces.map(({ channelId, max }) =>
    events.standing(channelMention(channelId), { low: 1, high: max }),
  );
  return lines(
    line('channel', admin.channels(channelList(allowedChannels) || admin.everywhere)),
    line('timezone', admin.timeZone(`\`${timeZone}\``)),
    line('language', admin.language(language ? serverLanguage : admin.byLocale(serverLanguage))),
    line('standing', lines(...races) || admin.off.standing, races.length),
    line(
      'digest',
      digestChannelId ? events.digest(channelMention(digestChannelId)) : admin.off.digest,
      digestChannelId,
    ),
    line('champion', championLine(champion, text), champion),
  );
}

export const championView = ({ champion }: OutcomeOf<'champion-shown'>, text: Text): View => ({
  ...note(lines(championLine(champion, text), text.events.changeChampion)),
  buttons: champion ? [{ name: 'champion-off', args: [], label: text.buttons.turnOff, style: 'danger' }] : [],
});

export function settingsSavedView(
  { settings, dayEndsAt, champion }: OutcomeOf<'settings-saved'>,
  audience: Audience,
): View {
  const { admin, events } = audience.text;
  const body = lines(
    champion === 'off' && events.championOff,
    champion === 'unannounced' && events.championUnannounced,
    dayEndsAt !== undefined && admin.dayEnds(atAndFromNow(dayEndsAt)),
    settingLines(settings, audience, false),
  );
  return noteOrCard({ title: admin.saved, body });
}

/** What keeps the bot from doing all that it could. */
export interface Problems {
  readonly here: { readonly missing: readonly Permission[]; readonly obstacles: readonly Obstacle[] };
  readonly hasIntent: boolean;
  /** What keeps the bot from posting in each channel that has an event, by the channel's id. */
  readonly eventChannels: ReadonlyMap<string, readonly Obstacle[]>;
  readonly championObstacle: RoleObstacle | undefined;
}

export function settingsView(settings: GuildSettings, lacks: Problems, audience: Audience): View {
  const { text, channelId } = audience;
  const { champion, owedRoles } = settings;
  const warned = (problems: readonly (string | false | undefined)[]): string[] =>
    problems.filter(Boolean).map((line) => `⚠️ ${line}`);
  // The permissions that are missing here are listed at the end, each with its purpose.
  const otherCauses = lacks.here.obstacles.filter((one) => !isPermission(one, text));
  const channels = new Map([[channelId, otherCauses], ...lacks.eventChannels]);
  const warnings = [
    ...warned([...channels].map(([id, obstacles]) => cannotPostIn(id, obstacles, text))),
    ...warned([champion && lacks.championObstacle && unfitRole(champion.roleId, lacks.championObstacle, text)]),
    ...owedRoleLines(owedRoles, text),
  ];
  const here = warned([
    ...lacks.here.missing.map((name) => `**${text.permissions[name]}**${text.admin.neededFor[name]}`),
    !lacks.hasIntent && text.admin.noIntent,
  ]);
  const verdict =
    here.length > 0 ? lines(text.admin.lacks, ...here) : warnings.length === 0 && `✅ ${text.admin.allSet}`;
  const bodyWith = (count: number): string =>
    lines(
      settingLines(settings, audience, true),
      ...warnings.slice(0, count),
      count < warnings.length && '…',
      '',
      verdict,
    );
  let count = warnings.length;
  while (count > 0 && bodyWith(count).length > EMBED_LENGTH) count--;
  return { card: { title: `⚙️ ${text.admin.title}`, body: bodyWith(count) }, isPrivate: true };
}
