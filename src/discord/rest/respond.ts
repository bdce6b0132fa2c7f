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
export const isExpiredInteraction = (error: unknown): boolean => hasCode(error, RESTJSONErrorCodes.UnknownInteraction);

/** Calls the API directly, because `interaction.reply` spends much of a guess's time on rebuilding the payload. */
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
  // Unlike `rest.post`, `queueRequest` does not read the response body, which is empty here.
  const fullRoute = Routes.interactionCallback(id, token);
  await client.rest
    .queueRequest({ method: RequestMethod.Post, fullRoute, body, files, auth: false })
    .catch(unlessAnswered);
  interaction.replied = true;
}

/** Throws the error, unless the member has an answer from an earlier attempt or from a second copy of the bot. */
export function unlessAnswered(error: unknown): void {
  if (!hasCode(error, RESTJSONErrorCodes.InteractionHasAlreadyBeenAcknowledged)) throw error;
}

export function bodyOf(view: View, { appPermissions }: BaseInteraction): object {
  const { file, pings, isPrivate } = view;
  // Text too long for a message is embedded even without Embed Links, as Discord reportedly allows that in replies.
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
