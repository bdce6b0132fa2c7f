import { ApplicationCommandOptionType } from 'discord.js';
import { startGiveaway } from '../../src/actions/giveaway.ts';
import { describe } from '../../src/bot/inbox/command.ts';
import { lacksAt, obstaclesIn } from '../../src/discord/permissions.ts';
import { obstacleToChoosing } from '../../src/discord/roles.ts';
import { GIVEAWAY_OPTIONS, PRIZE_LENGTH } from '../../src/game/giveaway.ts';
import { cannotPostIn } from '../../src/views/obstacles.ts';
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
    const cannotPost =
      cannotPostIn(actor.channelId, lacksAt(interaction).obstacles, text) ??
      cannotPostIn(actor.channelId, obstaclesIn(context.client, actor.channelId), text);
    if (cannotPost) return reply(note(cannotPost));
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
