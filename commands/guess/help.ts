import type { Command } from '../../src/discord/inbox/command.ts';

export const help: Command = {
  name: 'help',
  description: 'help',

  async run({ text, reply }) {
    await reply({ card: text.help, isPrivate: true });
  },
};
