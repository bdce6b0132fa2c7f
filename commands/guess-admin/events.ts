import { channelMention, ApplicationCommandOptionType as Type } from 'discord.js';
import { disableStandingRace, enableStandingRace } from '../../src/actions/events.ts';
import { type Command, describe, type SlashRequest } from '../../src/discord/inbox/command.ts';
import { isPermittedToPost } from '../../src/discord/permissions.ts';
import { note } from '../../src/discord/views/view.ts';
import { RACE_MAX } from '../../src/game/race.ts';
import { CHANNEL_OPTION, integerOption } from '../options.ts';

const WHERE_AND_WHETHER = [
  CHANNEL_OPTION,
  { type: Type.Boolean, name: 'enabled', ...describe('enabled'), required: true },
] as const;

/** Why the chosen channel cannot hold an event, if it cannot. A thread would be archived under it. */
function objectionTo({ interaction, context, text }: SlashRequest): string | undefined {
  const channel = interaction.options.getChannel('channel', true);
  if (!channel.isTextBased() || channel.isThread()) return text.events.notATextChannel;
  return isPermittedToPost(context.client, channel.id) ? undefined : text.events.cannotPost(channelMention(channel.id));
}

export const standingRace: Command = {
  name: 'standing-race',
  description: 'standingRace',
  options: [...WHERE_AND_WHETHER, integerOption('max', RACE_MAX)],

  async run(request) {
    const {
      deps,
      actor,
      interaction: { options },
      answer,
      reply,
    } = request;
    const { id } = options.getChannel('channel', true);
    if (!options.getBoolean('enabled', true)) return answer(await disableStandingRace(deps, actor, id));
    const objection = objectionTo(request);
    if (objection) return reply(note(objection));
    await answer(await enableStandingRace(deps, actor, id, options.getInteger('max') ?? undefined));
  },
};
