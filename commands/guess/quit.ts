import { giveUpDaily, OWN_ROUND, quitByButton } from '../../src/actions/buttons.ts';
import { quitByCommand } from '../../src/actions/moves.ts';
import type { Command } from '../../src/bot/inbox/command.ts';

export const quit: Command = {
  name: 'quit',
  description: 'quit',

  async run({ deps, actor, answer }) {
    await answer(await quitByCommand(deps, actor));
  },

  components: {
    async quit({ deps, actor, answer }, [gameId = OWN_ROUND]) {
      await answer(await quitByButton(deps, actor, gameId));
    },

    async 'give-up'({ deps, actor, answer }, [dailyId = '']) {
      await answer(await giveUpDaily(deps, actor, dailyId));
    },
  },
};
