import { showStatus } from '../../src/actions/status.ts';
import type { Command } from '../../src/bot/inbox/command.ts';

export const status: Command = {
  name: 'status',
  description: 'status',

  async run({ deps, actor, answer }) {
    await answer(await showStatus(deps, actor));
  },
};
