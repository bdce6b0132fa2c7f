import { channelMention, roleMention } from 'discord.js';
import type { ChampionRole } from '../records/guild.ts';
import type { RoleObstacle } from '../records/role-changes.ts';
import type { GuildSettings, OutcomeOf } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { atAndFromNow, channelList, dotted, lines } from './parts.ts';
import { EMBED_LENGTH } from './render.ts';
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
  return note(
    lines(
      admin.saved,
      champion === 'off' && events.championOff,
      champion === 'unannounced' && events.championUnannounced,
      dayEndsAt !== undefined && admin.dayEnds(atAndFromNow(dayEndsAt)),
      settingLines(settings, audience, false),
    ),
  );
}

/** What keeps the bot from doing all that it could. */
export interface Problems {
  readonly here: readonly (keyof Text['admin']['missing'])[];
  readonly hasIntent: boolean;
  /** The channels that have an event, but in which the bot may not post. */
  readonly closedChannels: readonly string[];
  readonly championObstacle: RoleObstacle | undefined;
}

export function settingsView(settings: GuildSettings, lacks: Problems, audience: Audience): View {
  const { text } = audience;
  const warned = (problems: readonly string[]): string[] => problems.map((line) => `⚠️ ${line}`);
  const inEvents = lacks.closedChannels.map((id) => text.events.cannotPost(channelMention(id)));
  if (settings.champion && lacks.championObstacle)
    inEvents.push(unfitRole(settings.champion.roleId, lacks.championObstacle, text));
  const here = [
    ...lacks.here.map((name) => text.admin.missing[name]),
    ...(lacks.hasIntent ? [] : [text.admin.noIntent]),
  ];
  const owed = owedRoleLines(settings.owedRoles, text);
  const isAllSet = inEvents.length === 0 && owed.length === 0;
  const verdict = here.length > 0 ? lines(text.admin.lacks, ...warned(here)) : isAllSet && `✅ ${text.admin.allSet}`;
  const bodyWith = (shown: string[]): string =>
    lines(
      settingLines(settings, audience, true),
      ...warned(inEvents),
      ...shown,
      shown.length < owed.length && '…',
      '',
      verdict,
    );
  const shown = [...owed];
  while (shown.length > 0 && bodyWith(shown).length > EMBED_LENGTH) shown.pop();
  const body = bodyWith(shown);
  return { card: { title: `⚙️ ${text.admin.title}`, body }, isPrivate: true };
}
