import { blockMember, removeMember, stopMatch, stopMember, unblockMember } from '../../src/actions/moderation.ts';
import type { Command } from '../../src/discord/inbox/command.ts';
import { MEMBER_OPTION, required } from '../options.ts';

export const stop: Command = {
  name: 'stop',
  description: 'stop',
  options: [MEMBER_OPTION],

  async run({ deps, actor, interaction, answer }) {
    const member = interaction.options.getUser('member');
    await answer(await (member ? stopMember(deps, actor, member.id) : stopMatch(deps, actor)));
  },
};

function memberCommand(name: 'remove' | 'block' | 'unblock', action: typeof removeMember): Command {
  return {
    name,
    description: name,
    options: [required(MEMBER_OPTION)],

    async run({ deps, actor, interaction, answer }) {
      await answer(await action(deps, actor, interaction.options.getUser('member', true).id));
    },
  };
}

export const remove = memberCommand('remove', removeMember);
export const block = memberCommand('block', blockMember);
export const unblock = memberCommand('unblock', unblockMember);
