import { channelMention, userMention } from 'discord.js';
import { rivalOf } from '../game/duel.ts';
import type { Summary } from '../steps/games/summaries.ts';
import type { Text } from '../text/index.ts';
import { guessButton, invitationButtons, playButtons, quitButton, roundButtons } from './buttons.ts';
import { giveawayButtons, giveawayPosition } from './giveaway.ts';
import { positionOf } from './match.ts';
import { dotted, lines } from './parts.ts';
import { roundPosition } from './round.ts';
import type { Audience, Button } from './view.ts';

/** How an open game of one kind is shown among others. */
interface GameView<G extends Summary> {
  name(game: G, text: Text): string;
  /** Describes how the game stands. */
  status(game: G, audience: Audience): string;
  /** Lists the buttons that work for this member in this channel. */
  buttons(game: G, audience: Audience): Button[];
}

const matchLine = (match: Summary, audience: Audience, position: string): string =>
  dotted(
    gameViewOf(match).name(match, audience.text),
    match.channelId !== audience.channelId && channelMention(match.channelId),
    position,
  );

/** A match's buttons work only in its own channel. */
const ifHere = (match: Summary, { channelId }: Audience, buttons: Button[]): Button[] =>
  match.channelId === channelId ? buttons : [];

const VIEWS: { readonly [G in Summary as G['kind']]: GameView<G> } = {
  round: {
    name: ({ rules }, text) => text.modes[rules.mode],
    status: (round, { text }) =>
      lines(
        text.round.status(text.modes[round.rules.mode], channelMention(round.channelId)),
        roundPosition(round, text),
        round.isPaused && text.round.paused,
      ),
    buttons: ({ id }, { text }) => roundButtons(id, text),
  },
  race: {
    name: (_race, text) => text.modes.race,
    status: (race, audience) => matchLine(race, audience, positionOf(race, audience.text)),
    buttons: (race, audience) => ifHere(race, audience, [guessButton(race.id, audience.text)]),
  },
  invitation: {
    name: (_invitation, text) => text.modes.duel,
    status(invitation, audience) {
      const { text, userId } = audience;
      const words = invitation.players[0] === userId ? text.duel.waiting : text.duel.invitedBy;
      return matchLine(invitation, audience, words(userMention(rivalOf(invitation.players, userId))));
    },
    buttons(invitation, audience) {
      const { id, players } = invitation;
      const { text, userId } = audience;
      return ifHere(invitation, audience, players[0] === userId ? [quitButton(id, text)] : invitationButtons(id, text));
    },
  },
  duel: {
    name: (_duel, text) => text.modes.duel,
    status: (duel, audience) => matchLine(duel, audience, positionOf(duel, audience.text)),
    buttons: (duel, audience) => ifHere(duel, audience, playButtons(duel.id, audience.text)),
  },
  giveaway: {
    name: (_giveaway, text) => text.modes.giveaway,
    status: (giveaway, audience) => matchLine(giveaway, audience, giveawayPosition(giveaway, audience)),
    buttons: (giveaway, audience) => ifHere(giveaway, audience, giveawayButtons(giveaway, audience)),
  },
};

export const gameViewOf = ({ kind }: Summary): GameView<Summary> => VIEWS[kind];
