import { roleMention } from 'discord.js';
import type { ChampionRole } from '../records/guild.ts';
import type { Text } from '../text/index.ts';
import { guessButton, startButtons } from './buttons.ts';
import { elsewhereLine, lines } from './parts.ts';
import type { Audience, View } from './view.ts';

export interface HelpFacts {
  readonly roundTimeoutMs: number;
  readonly champion: ChampionRole | undefined;
  readonly isModerator: boolean;
  readonly isManager: boolean;
}

export function helpView({ roundTimeoutMs, champion, isModerator, isManager }: HelpFacts, audience: Audience): View {
  const { text, canType, privacyUrl } = audience;
  const { help, card } = text;
  return {
    content: lines(
      `❓ **${help.title}**`,
      help.intro,
      elsewhereLine(audience) ?? (canType() ? help.howToType : help.howToPress),
      '',
      help.games,
      '',
      help.week,
      `${help.dailyWeek} ${text.daily.streakRule}`,
      champion && text.board.role(text.modes[champion.mode], roleMention(champion.roleId)),
      `-# ${card.howToQuit} ${help.timeout(text.duration(roundTimeoutMs))}`,
      `-# ${help.more}`,
      isModerator && `-# ${help.moderators}`,
      isManager && `-# ${help.managers}`,
      privacyLine(privacyUrl, text),
    ),
    buttons: startButtons(audience),
  };
}

/** Answers a message to the bot that is not a move. If it could not be read, `game` is the one that it may be for. */
export function pointerFor(audience: Audience, game?: { readonly kind: string; readonly id: string }): View {
  const { userId, text } = audience;
  if (!game) return { to: userId, content: text.help.pointer, buttons: startButtons(audience) };
  const button = { ...guessButton(game.id, text), isPersonal: game.kind === 'round' };
  return { to: userId, content: text.card.howToPress, buttons: [button] };
}

/** The angle brackets keep Discord from formatting the link or showing a preview. */
export const privacyLine = (url: string | undefined, text: Text): string | undefined =>
  url && `-# ${text.help.privacy(`<${url}>`)}`;
