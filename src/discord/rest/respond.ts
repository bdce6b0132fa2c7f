import {
  type BaseInteraction,
  DiscordAPIError,
  InteractionResponseType,
  MessageFlags,
  PermissionFlagsBits,
  RESTJSONErrorCodes,
  RequestMethod,
  Routes,
} from 'discord.js';
import { contentOf, embedOf, MESSAGE_LENGTH, rowsOf } from '../../views/render.ts';
import type { View } from '../../views/view.ts';

export type ResponseType = InteractionResponseType.ChannelMessageWithSource | InteractionResponseType.UpdateMessage;

const hasCode = (error: unknown, code: RESTJSONErrorCodes): boolean =>
  error instanceof DiscordAPIError && error.code === code;

/** Whether a response failed because the interaction's three seconds had passed. */
export const cameTooLate = (error: unknown): boolean => hasCode(error, RESTJSONErrorCodes.UnknownInteraction);

/** Posts the response itself, since `interaction.reply` spends much of a guess's time on rebuilding the payload. */
export async function respond(
  interaction: BaseInteraction & { replied: boolean },
  how: ResponseType,
  view: View,
): Promise<void> {
  const { client, id, token } = interaction;
  const { file, form } = view;
  const body = form
    ? { type: InteractionResponseType.Modal, data: form }
    : { type: how, data: bodyOf(view, interaction) };
  const files = file && [{ name: file.name, data: file.content, contentType: 'text/csv' }];
  try {
    // Unlike `post`, this does not go on to read a body, and the answer has none.
    const fullRoute = Routes.interactionCallback(id, token);
    await client.rest.queueRequest({ method: RequestMethod.Post, fullRoute, body, files, auth: false });
  } catch (error) {
    // discord.js retries after a server error, and is told this if the first try worked after all.
    if (!hasCode(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) throw error;
  }
  interaction.replied = true;
}

export function bodyOf(view: View, { appPermissions }: BaseInteraction): object {
  const { file, pings, isPrivate } = view;
  // Discord is reported to show a reply's embed even without the permission, which beats a reply that it must refuse.
  const isEmbedded = appPermissions.has(PermissionFlagsBits.EmbedLinks) || contentOf(view).length > MESSAGE_LENGTH;
  const card = isEmbedded ? view.card : undefined;
  return {
    content: contentOf(card ? { ...view, card: undefined } : view),
    embeds: card ? [embedOf(card)] : [],
    components: rowsOf(view),
    attachments: file && [{ id: '0', filename: file.name }],
    allowed_mentions: { parse: [], users: pings },
    flags: isPrivate ? MessageFlags.Ephemeral : undefined,
  };
}
