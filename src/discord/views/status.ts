import { channelMention, userMention } from 'discord.js';
import type { Summary } from '../../steps/games/summaries.ts';
import type { Text } from '../../text/index.ts';
import { giveawayPosition } from './giveaway.ts';
import { positionOf } from './match.ts';
import { dotted, guessButton, lines, playButtons, quitButton } from './parts.ts';
import { roundPosition } from './round.ts';
import type { Audience, Button, View } from './view.ts';

function nameOf(game: Summary, text: Text): string {
  if (game.kind === 'round') return text.modes[game.rules.mode];
  return text.modes[game.kind === 'invitation' ? 'duel' : game.kind];
}

function statusOf(game: Summary, { text, channelId }: Audience): string {
  const [name, where] = [nameOf(game, text), channelMention(game.channelId)];
  if (game.kind === 'round') {
    return lines(text.round.status(name, where), roundPosition(game, text));
  }
  if (game.kind === 'giveaway') return dotted(name, giveawayPosition(game, text));
  const position =
    game.kind === 'invitation' ? text.duel.waiting(userMention(game.players[1])) : positionOf(game, text);
  return dotted(name, game.channelId !== channelId && where, position);
}

function buttonsFor(game: Summary, { text, channelId }: Audience): Button[] {
  if (game.kind === 'round') return playButtons(game.id, text);
  // A match is played in its own channel.
  if (game.channelId !== channelId) return [];
  if (game.kind === 'duel') return playButtons(game.id, text);
  return [game.kind === 'invitation' ? quitButton(game.id, text) : guessButton(game.id, text)];
}

export function statusView(games: readonly Summary[], audience: Audience, remark?: string): View {
  const named = (button: Button, game: Summary): Button =>
    games.length > 1 ? { ...button, label: `${button.label}: ${nameOf(game, audience.text)}` } : button;
  return {
    content: lines(...games.map((game) => statusOf(game, audience)), remark),
    to: audience.userId,
    buttons: games.flatMap((game) => buttonsFor(game, audience).map((button) => named(button, game))),
    isPrivate: true,
  };
}
