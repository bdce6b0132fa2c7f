import type { Summary } from '../../steps/games/summaries.ts';
import { gameViewOf } from './games.ts';
import { lines } from './parts.ts';
import type { Audience, Button, View } from './view.ts';

export function statusView(games: readonly Summary[], audience: Audience, remark?: string): View {
  const named = (button: Button, game: Summary): Button =>
    games.length > 1 ? { ...button, label: `${button.label}: ${gameViewOf(game).name(game, audience.text)}` } : button;
  // A match is played in its own channel.
  const playable = games.filter((game) => game.kind === 'round' || game.channelId === audience.channelId);
  return {
    content: lines(...games.map((game) => gameViewOf(game).status(game, audience)), remark),
    to: audience.userId,
    buttons: playable.flatMap((game) =>
      gameViewOf(game)
        .buttons(game, audience)
        .map((button) => named(button, game)),
    ),
    isPrivate: true,
  };
}
