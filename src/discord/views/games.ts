import { channelMention, userMention } from 'discord.js';
import type { Summary } from '../../steps/games/summaries.ts';
import type { Text } from '../../text/index.ts';
import { giveawayPosition } from './giveaway.ts';
import { positionOf } from './match.ts';
import { dotted, guessButton, lines, playButtons, quitButton } from './parts.ts';
import { roundPosition } from './round.ts';
import type { Audience, Button } from './view.ts';

/** How an open game of one kind is shown among others. */
interface GameView<G extends Summary> {
  name(game: G, text: Text): string;
  /** Where it stands. */
  status(game: G, audience: Audience): string;
  /** In its own channel, or for a round in any. */
  buttons(game: G, audience: Audience): Button[];
}

const whereIs = (game: Summary, { channelId }: Audience): string | false =>
  game.channelId !== channelId && channelMention(game.channelId);

const VIEWS: { readonly [G in Summary as G['kind']]: GameView<G> } = {
  round: {
    name: ({ rules }, text) => text.modes[rules.mode],
    status: (round, { text }) =>
      lines(
        text.round.status(text.modes[round.rules.mode], channelMention(round.channelId)),
        roundPosition(round, text),
      ),
    buttons: ({ id }, { text }) => playButtons(id, text),
  },
  race: {
    name: (_race, text) => text.modes.race,
    status: (race, audience) =>
      dotted(audience.text.modes.race, whereIs(race, audience), positionOf(race, audience.text)),
    buttons: ({ id }, { text }) => [guessButton(id, text)],
  },
  invitation: {
    name: (_invitation, text) => text.modes.duel,
    status: (invitation, audience) =>
      dotted(
        audience.text.modes.duel,
        whereIs(invitation, audience),
        audience.text.duel.waiting(userMention(invitation.players[1])),
      ),
    buttons: ({ id }, { text }) => [quitButton(id, text)],
  },
  duel: {
    name: (_duel, text) => text.modes.duel,
    status: (duel, audience) =>
      dotted(audience.text.modes.duel, whereIs(duel, audience), positionOf(duel, audience.text)),
    buttons: ({ id }, { text }) => playButtons(id, text),
  },
  giveaway: {
    name: (_giveaway, text) => text.modes.giveaway,
    status: (giveaway, { text }) => dotted(text.modes.giveaway, giveawayPosition(giveaway, text)),
    buttons: ({ id }, { text }) => [guessButton(id, text)],
  },
};

export const gameViewOf = ({ kind }: Summary): GameView<Summary> => VIEWS[kind];
