import { ComponentType, type APIModalInteractionResponseCallbackData as Modal, TextInputStyle } from 'discord.js';
import { rangeOf } from '../game/duel.ts';
import type { Invitation } from '../records/games.ts';
import type { Summary } from '../steps/games/summaries.ts';
import { customId } from './custom-id.ts';
import type { Audience, View } from './view.ts';

export const GUESS_FIELD = 'guess';

export function guessForm(game: Exclude<Summary, Invitation>, { text, userId }: Audience): View {
  const range = 'range' in game ? game.range : rangeOf(game, userId);
  const component = { type: ComponentType.TextInput, custom_id: GUESS_FIELD, style: TextInputStyle.Short } as const;
  const form: Modal = {
    custom_id: customId('submit', [game.id]),
    title: text.card.modalTitle,
    components: [{ type: ComponentType.Label, label: text.card.modalLabel(range), component }],
  };
  return { form, isPrivate: true };
}
