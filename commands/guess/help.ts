import { peekGuild } from '../../src/actions/peek.ts';
import type { Command } from '../../src/discord/inbox/command.ts';
import { helpView } from '../../src/discord/views/help.ts';
import { isAllowedIn } from '../../src/steps/guild.ts';

export const help: Command = {
  name: 'help',
  description: 'help',

  async run({ deps, actor, audience, reply }) {
    const guild = peekGuild(deps, actor.guildId);
    await reply(helpView(isAllowedIn(guild, actor) ? [] : guild.allowedChannels, audience));
  },
};
