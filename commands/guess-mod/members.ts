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

export const remove: Command = {
  name: 'remove',
  description: 'remove',
  options: [required(MEMBER_OPTION)],

  async run({ deps, actor, interaction, answer }) {
    await answer(await removeMember(deps, actor, interaction.options.getUser('member', true).id));
  },
};

export const block: Command = {
  name: 'block',
  description: 'block',
  options: [required(MEMBER_OPTION)],

  async run({ deps, actor, interaction, answer }) {
    await answer(await blockMember(deps, actor, interaction.options.getUser('member', true).id));
  },
};

export const unblock: Command = {
  name: 'unblock',
  description: 'unblock',
  options: [required(MEMBER_OPTION)],

  async run({ deps, actor, interaction, answer }) {
    await answer(await unblockMember(deps, actor, interaction.options.getUser('member', true).id));
  },
};
