import { type BaseInteraction, ComponentType, type Message, MessageFlags } from 'discord.js';
import { type Outcome, openGameIn } from '../../steps/outcomes.ts';
import { guessButton } from '../../views/buttons.ts';
import { parseCustomId } from '../../views/custom-id.ts';
import { viewOf } from '../../views/outcome.ts';
import { playedCard } from '../../views/round-card.ts';
import type { Audience, View } from '../../views/view.ts';

export interface Reply {
  /**
   * `message` is a new message. `update` replaces the message that holds the pressed button. `follow-up` removes that
   * message's buttons and then sends a new message, because an update pings nobody.
   */
  readonly how: 'message' | 'update' | 'follow-up';
  readonly view: View;
}

export interface Circumstances {
  readonly interaction: BaseInteraction;
  /** Who reads a public reply. */
  readonly everyone: Audience;
  /** Who reads a private reply, which is in the member's own language. */
  readonly member: Audience;
  /** The outcome is about a game in another channel. */
  readonly isElsewhere: boolean;
  readonly canPost: () => boolean;
}

/** Decides how the reply to an interaction shows an outcome. */
export function chooseReply(
  outcome: Outcome,
  { interaction, everyone, member, isElsewhere, canPost }: Circumstances,
): Reply {
  if (isElsewhere) {
    const view = viewFor(outcome, { ...member, canType: () => false }, interaction);
    return { how: 'message', view: { ...view, isPrivate: true } };
  }
  if ((outcome.kind === 'round-miss' || outcome.kind === 'round-ended') && isOnCardOf(interaction, outcome.round.id)) {
    return { how: 'update', view: playedCard(outcome, everyone) };
  }
  const publicView = viewFor(outcome, everyone, interaction);
  const view = publicView.isPrivate ? viewFor(outcome, member, interaction) : publicView;
  return { how: answersInvitation(outcome, interaction) && canPost() ? 'follow-up' : 'message', view };
}

/** The message that holds the button or menu from which an interaction came. */
export const messageOf = (interaction: BaseInteraction): Message | undefined =>
  ((interaction.isMessageComponent() || interaction.isModalSubmit()) && interaction.message) || undefined;

export const isOnPrivateMessage = (interaction: BaseInteraction): boolean =>
  messageOf(interaction)?.flags.has(MessageFlags.Ephemeral) ?? false;

/**
 * The answer to a form gets a Guess button, unless the form came from a round's card, which must stay its only card.
 */
function viewFor(outcome: Outcome, audience: Audience, interaction: BaseInteraction): View {
  const view = viewOf(outcome, audience);
  const game = interaction.isModalSubmit() ? openGameIn(outcome) : undefined;
  if (!game || (game.kind === 'round' && isOnCardOf(interaction, game.id))) return view;
  const { buttons = [] } = view;
  const hasOwnButtons = buttons.some(({ name }) => name !== 'continue');
  return hasOwnButtons ? view : { ...view, buttons: [guessButton(game.id, audience.text), ...buttons] };
}

/** Whether the member has just accepted or declined an invitation, by a button on the invitation itself. */
function answersInvitation({ kind }: Outcome, interaction: BaseInteraction): boolean {
  const { name, args } = parseCustomId(interaction.isButton() ? interaction.customId : '');
  const isAnswer = (name === 'accept' && kind === 'duel-started') || (name === 'decline' && kind === 'match-ended');
  return isAnswer && isOnCardOf(interaction, args[0]);
}

/** Whether the interaction came from a public message whose controls all belong to this game. */
function isOnCardOf(interaction: BaseInteraction, gameId: string | undefined): boolean {
  const rows = messageOf(interaction)?.components.filter((row) => row.type === ComponentType.ActionRow) ?? [];
  const gameIds = rows.flatMap((row) => row.components).map(({ customId }) => parseCustomId(customId ?? '').args[0]);
  return gameIds.length > 0 && gameIds.every((id) => id === gameId) && !isOnPrivateMessage(interaction);
}
