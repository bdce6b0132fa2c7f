import { ApplicationCommandOptionType, channelMention } from 'discord.js';
import { startGiveaway } from '../../src/actions/giveaway.ts';
import { type Command, describe } from '../../src/discord/inbox/command.ts';
import { isPermittedToPost } from '../../src/discord/permissions.ts';
import { obstacleToChoosing } from '../../src/discord/roles.ts';
import { unfitRole } from '../../src/discord/views/settings.ts';
import { note } from '../../src/discord/views/view.ts';
import { GIVEAWAY_OPTIONS, PRIZE_LENGTH } from '../../src/game/giveaway.ts';
import { integerOption, ROLE_OPTION } from '../options.ts';

const { max, guesses, minutes } = GIVEAWAY_OPTIONS;

export const giveaway: Command = {
  name: 'giveaway',
  description: 'giveaway',
  options: [
    {
      type: ApplicationCommandOptionType.String,
      name: 'prize',
      ...describe('prize'),
      required: true,
      max_length: PRIZE_LENGTH,
    },
    integerOption('max', max),
    integerOption('guesses', guesses),
    integerOption('minutes', minutes),
    ROLE_OPTION,
  ],

  async run({ deps, actor, context, interaction: { options, member }, text, answer, reply }) {
    const role = options.getRole('role');
    const obstacle = role && obstacleToChoosing(member, role.id);
    if (obstacle) return reply(note(unfitRole(role.id, obstacle, text)));
    if (!isPermittedToPost(context.client, actor.channelId)) {
      return reply(note(text.events.cannotPost(channelMention(actor.channelId))));
    }
    const choices = {
      prize: options.getString('prize', true),
      max: options.getInteger('max') ?? max.usual,
      guesses: options.getInteger('guesses') ?? guesses.usual,
      minutes: options.getInteger('minutes') ?? minutes.usual,
      roleId: role?.id,
    };
    await answer(await startGiveaway(deps, actor, choices));
  },
};
