import { channelList, lines } from './parts.ts';
import type { Audience, View } from './view.ts';

const CHANNELS_NAMED = 3;

/** `playIn` is empty where games can start in this channel. */
export function helpView(playIn: readonly string[], { text, hearsTyping }: Audience): View {
  const { help, card, notes } = text;
  const channels = channelList(playIn.slice(0, CHANNELS_NAMED)) + (playIn.length > CHANNELS_NAMED ? ' …' : '');
  const howToGuess = hearsTyping() ? help.typing : card.howToPress;
  return {
    card: {
      title: `❓ ${help.title}`,
      body: lines(
        help.intro,
        playIn.length > 0 ? notes.wrongChannel(channels) : howToGuess,
        '',
        help.games,
        '',
        help.more,
        `-# ${help.staff}`,
      ),
    },
  };
}
