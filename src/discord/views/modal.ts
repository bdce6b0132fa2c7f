import { ComponentType, type APIModalInteractionResponseCallbackData as Modal, TextInputStyle } from 'discord.js';
import type { Outcome } from '../../steps/outcomes.ts';
import { customId } from '../custom-id.ts';
import { gameViewOf } from './games.ts';
import type { Audience } from './view.ts';

export const GUESS_FIELD = 'guess';

/** Undefined where there is no game to guess in. */
export function guessModal(status: Outcome, { text, userId }: Audience): Modal | undefined {
  const [game] = status.kind === 'round-status' || status.kind === 'match-status' ? status.games : [];
  const range = game && gameViewOf(game).range(game, userId);
  if (!game || !range) return undefined;
  const component = { type: ComponentType.TextInput, custom_id: GUESS_FIELD, style: TextInputStyle.Short } as const;
  return {
    custom_id: customId('submit', [game.id]),
    title: text.card.modalTitle,
    components: [{ type: ComponentType.Label, label: text.card.modalLabel(range), component }],
  };
}
