import { giveUpDaily, quitGame } from '../../src/actions/moves.ts';
import type { Command } from '../../src/bot/inbox/command.ts';
import { OWN_ROUND } from '../../src/steps/games/no-game.ts';

export const quit: Command = {
  name: 'quit',
  description: 'quit',

  async run({ deps, actor, answer }) {
    await answer(await quitGame(deps, actor));
  },

  components: {
    async quit({ deps, actor, answer }, [gameId = OWN_ROUND]) {
      await answer(await quitGame(deps, actor, gameId));
    },

    async 'give-up'({ deps, actor, answer }, [dailyId = '']) {
      await answer(await giveUpDaily(deps, actor, dailyId));
    },
  },
};
