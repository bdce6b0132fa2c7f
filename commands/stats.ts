import { showStats } from '../src/actions/stats.ts';
import type { Command } from '../src/bot/inbox/command.ts';
import { MEMBER_OPTION } from './options.ts';

export const stats: Command = {
  name: 'stats',
  description: 'stats',
  options: [MEMBER_OPTION],

  async run({ deps, actor, interaction, answer }) {
    const { options } = interaction;
    const { id, displayName } = options.getMember('member') ?? options.getUser('member') ?? interaction.member;
    await answer(await showStats(deps, actor, { id, name: displayName }));
  },
};
