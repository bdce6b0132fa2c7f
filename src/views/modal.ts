import { ComponentType, type APIModalInteractionResponseCallbackData as Modal, TextInputStyle } from 'discord.js';
import { rangeOf } from '../game/duel.ts';
import type { Invitation } from '../records/games.ts';
import type { Summary } from '../steps/games/summaries.ts';
import { customId } from './custom-id.ts';
import { statusView } from './status.ts';
import type { Audience, View } from './view.ts';

export const GUESS_FIELD = 'guess';

/** The view also has the game's status, which is posted if the form cannot be opened. */
export function guessForm(game: Exclude<Summary, Invitation>, audience: Audience): View {
  const { text, userId } = audience;
  const range = 'range' in game ? game.range : rangeOf(game, userId);
  const component = { type: ComponentType.TextInput, custom_id: GUESS_FIELD, style: TextInputStyle.Short } as const;
  const form: Modal = {
    custom_id: customId('submit', [game.id]),
    title: text.card.modalTitle,
    components: [{ type: ComponentType.Label, label: text.card.modalLabel(range), component }],
  };
  return { ...statusView({ games: [game] }, audience), form };
}
