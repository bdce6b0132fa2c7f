import { OWN_ROUND, quitGame } from '../../src/actions/play.ts';
import type { Command } from '../../src/discord/inbox/command.ts';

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
  },
};
