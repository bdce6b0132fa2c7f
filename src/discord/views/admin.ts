import { channelMention } from 'discord.js';
import type { GuildSettings, OutcomeOf } from '../../steps/outcomes.ts';
import type { Text } from '../../text/index.ts';
import type { ComponentName } from '../custom-id.ts';
import type { Need } from '../permissions.ts';
import { csvOf } from './csv.ts';
import { lines } from './parts.ts';
import { type Audience, note, type View } from './view.ts';

export const channelList = (channelIds: readonly string[]): string => channelIds.map(channelMention).join(' ');

export const settingLines = (
  { allowedChannels, timeZone, language }: GuildSettings,
  { text, serverLanguage }: Audience,
): string =>
  lines(
    text.admin.channels(channelList(allowedChannels) || text.admin.everywhere),
    text.admin.timeZone(`\`${timeZone}\``),
    text.admin.language(language ? serverLanguage : text.admin.byLocale(serverLanguage)),
  );

export function settingsView(
  settings: GuildSettings,
  missing: readonly Need[],
  hasIntent: boolean,
  audience: Audience,
): View {
  const { text } = audience;
  const problems = [...missing.map((name) => text.admin.missing[name]), ...(hasIntent ? [] : [text.admin.noIntent])];
  const verdict =
    problems.length > 0 ? lines(text.admin.lacks, ...problems.map((line) => `⚠️ ${line}`)) : `✅ ${text.admin.allSet}`;
  return {
    card: { title: `⚙️ ${text.admin.title}`, body: lines(settingLines(settings, audience), '', verdict) },
    isPrivate: true,
  };
}

/** Asks before something that cannot be undone. */
export const confirmation = (question: string, name: ComponentName, args: readonly string[], text: Text): View => ({
  ...note(question),
  buttons: [{ name, args, label: text.buttons.confirm, style: 'danger' }],
});

export const exportView = ({ places }: OutcomeOf<'exported'>, text: Text): View => ({
  ...note(text.admin.exported(places.length)),
  file: { name: 'guessbot-boards.csv', content: csvOf(places) },
});
