import type { Text } from '../text/index.ts';
import { startButtons } from './buttons.ts';
import { elsewhereLine, lines } from './parts.ts';
import type { Audience, View } from './view.ts';

export interface HelpFacts {
  readonly roundTimeoutMs: number;
  readonly isModerator: boolean;
  readonly isManager: boolean;
}

export function helpView({ roundTimeoutMs, isModerator, isManager }: HelpFacts, audience: Audience): View {
  const { text, canType, privacyUrl } = audience;
  const { help, card } = text;
  return {
    card: {
      title: `❓ ${help.title}`,
      body: lines(
        help.intro,
        elsewhereLine(audience) ?? (canType() ? help.typing : card.howToPress),
        '',
        help.games,
        '',
        help.more,
        `-# ${help.timeout(text.duration(roundTimeoutMs))}`,
        isModerator && `-# ${help.moderators}`,
        isManager && `-# ${help.managers}`,
        privacyLine(privacyUrl, text),
      ),
    },
    buttons: startButtons(audience),
  };
}

/** Answers a message that starts with a mention of the bot and is not a move. */
export const pointerToHelp = (audience: Audience): View => ({
  to: audience.userId,
  content: audience.text.help.pointer,
  buttons: startButtons(audience),
});

/** The angle brackets keep Discord from formatting the link or showing a preview. */
export const privacyLine = (url: string | undefined, text: Text): string | undefined =>
  url && `-# ${text.help.privacy(`<${url}>`)}`;
