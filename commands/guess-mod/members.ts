import { removeMember, stopGame } from '../../src/actions/moderation.ts';
import type { Command } from '../../src/discord/inbox/command.ts';
import { MEMBER_OPTION, required } from '../options.ts';

export const stop: Command = {
  name: 'stop',
  description: 'stop',
  options: [MEMBER_OPTION],

  async run({ deps, actor, interaction, answer }) {
    await answer(await stopGame(deps, actor, interaction.options.getUser('member')?.id));
  },
};

export const remove: Command = {
  name: 'remove',
  description: 'remove',
  options: [required(MEMBER_OPTION)],

  async run({ deps, actor, interaction, answer }) {
    await answer(await removeMember(deps, actor, interaction.options.getUser('member', true).id));
  },
};
