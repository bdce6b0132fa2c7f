import { channelMention, roleMention } from 'discord.js';
import type { OutcomeOf } from '../steps/outcomes.ts';
import { confirmation } from './buttons.ts';
import { privacyLine } from './help.ts';
import { lines, listOf } from './parts.ts';
import type { Audience, View } from './view.ts';

/** With more channels and roles than this, the question could outgrow a message. */
const MOST_NAMED = 20;

export function forgetQuestion({ giveawayChannelIds, roleIds }: OutcomeOf<'forget-asked'>, audience: Audience): View {
  const { text, userId, privacyUrl } = audience;
  const question = lines(
    text.forget.question,
    giveawayChannelIds.length > 0 && text.forget.entries(listOf(giveawayChannelIds.map(channelMention), MOST_NAMED)),
    roleIds.length > 0 && text.forget.roles(listOf(roleIds.map(roleMention), MOST_NAMED)),
    `-# ${text.forget.kept}`,
    privacyLine(privacyUrl, text),
  );
  return confirmation(question, 'forget', [userId], text);
}
