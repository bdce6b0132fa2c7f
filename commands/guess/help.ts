import type { Command } from '../../src/bot/inbox/command.ts';
import { helpView } from '../../src/views/help.ts';

export const help: Command = {
  name: 'help',
  description: 'help',

  async run({ deps: { roundTimeoutMs }, isStaff, audience, reply }) {
    await reply(
      helpView({ roundTimeoutMs, isModerator: isStaff('moderators'), isManager: isStaff('managers') }, audience),
    );
  },
};
