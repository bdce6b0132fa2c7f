import { ComponentType, type APIModalInteractionResponseCallbackData as Modal, TextInputStyle } from 'discord.js';
import { rangeOf } from '../game/duel.ts';
import type { OutcomeOf } from '../steps/outcomes.ts';
import { customId } from './custom-id.ts';
import type { Audience, View } from './view.ts';

export const GUESS_FIELD = 'guess';

export function guessForm({ game, eventId }: OutcomeOf<'guess-form'>, { text, userId }: Audience): View {
  const range = 'range' in game ? game.range : rangeOf(game, userId);
  const component = { type: ComponentType.TextInput, custom_id: GUESS_FIELD, style: TextInputStyle.Short } as const;
  const form: Modal = {
    // Discord's phone apps reportedly show a form's old contents if they have seen its id before.
    custom_id: customId('submit', [game.id, eventId]),
    title: text.card.modalTitle,
    components: [{ type: ComponentType.Label, label: text.card.modalLabel(range), component }],
  };
  return { form, isPrivate: true };
}
