import { ApplicationCommandOptionType, channelMention } from 'discord.js';
import { startGiveaway } from '../../src/actions/giveaway.ts';
import { describe } from '../../src/bot/inbox/command.ts';
import { isPermittedToPost } from '../../src/discord/permissions.ts';
import { obstacleToChoosing } from '../../src/discord/roles.ts';
import { GIVEAWAY_OPTIONS, PRIZE_LENGTH } from '../../src/game/giveaway.ts';
import { unfitRole } from '../../src/views/roles.ts';
import { note } from '../../src/views/view.ts';
import { integerOption, ROLE_OPTION, withOptions } from '../options.ts';

const { max, guesses, minutes, winners } = GIVEAWAY_OPTIONS;

export const giveaway = withOptions({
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
    { ...integerOption('max', max), ...describe('giveawayMax') },
    integerOption('guesses', guesses),
    integerOption('minutes', minutes),
    ROLE_OPTION,
    integerOption('winners', winners),
    { type: ApplicationCommandOptionType.Role, name: 'requires', ...describe('requires') },
  ],

  async run({ deps, actor, context, interaction, text, answer, reply }, values) {
    const { role, prize, requires } = values;
    const obstacle = role && obstacleToChoosing(interaction.member, role.id);
    if (obstacle) return reply(note(unfitRole(role.id, obstacle, text)));
    if (!isPermittedToPost(context.client, actor.channelId)) {
      return reply(note(text.events.cannotPost(channelMention(actor.channelId))));
    }
    const choices = {
      prize,
      max: values.max ?? max.usual,
      guesses: values.guesses ?? guesses.usual,
      minutes: values.minutes ?? minutes.usual,
      winners: values.winners ?? winners.usual,
      roleId: role?.id,
      requiredRoleId: requires?.id,
    };
    await answer(await startGiveaway(deps, actor, choices));
  },
});
