import { peekGuild } from '../../src/actions/peek.ts';
import type { Command } from '../../src/bot/inbox/command.ts';
import { helpView } from '../../src/views/help.ts';

export const help: Command = {
  name: 'help',
  description: 'help',

  async run({ deps, actor, isStaff, audience, reply }) {
    const { champion } = peekGuild(deps, actor.guildId);
    const staff = { isModerator: isStaff('moderators'), isManager: isStaff('managers') };
    await reply(helpView({ roundTimeoutMs: deps.roundTimeoutMs, champion, ...staff }, audience));
  },
};
