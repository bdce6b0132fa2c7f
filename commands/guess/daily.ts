import { startDaily } from '../../src/actions/start.ts';
import type { Command } from '../../src/discord/inbox/command.ts';

export const daily: Command = {
  name: 'daily',
  description: 'daily',

  async run({ deps, actor, answer }) {
    await answer(await startDaily(deps, actor));
  },
};
