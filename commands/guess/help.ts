import { peekGuild } from '../../src/actions/peek.ts';
import type { Command } from '../../src/bot/inbox/command.ts';
import { STAFF } from '../../src/discord/permissions.ts';
import { helpView } from '../../src/views/help.ts';

export const help: Command = {
  name: 'help',
  description: 'help',

  async run({ deps, actor, interaction, isStaff, audience, reply }) {
    const { champion } = peekGuild(deps, actor.guildId);
    // Discord hides `/guess-mod` from a manager who lacks its default permission.
    const isModerator = interaction.memberPermissions.has(STAFF.moderators[0]);
    const staff = { isModerator, isManager: isStaff('managers') };
    await reply(helpView({ roundTimeoutMs: deps.roundTimeoutMs, champion, ...staff }, audience));
  },
};
