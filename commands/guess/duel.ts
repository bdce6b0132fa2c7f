import { ApplicationCommandOptionType } from 'discord.js';
import { answerInvitation, challenge, rematch } from '../../src/actions/duel.ts';
import { type Command, describe } from '../../src/bot/inbox/command.ts';

export const duel: Command = {
  name: 'duel',
  description: 'duel',
  options: [{ type: ApplicationCommandOptionType.User, name: 'opponent', ...describe('opponent'), required: true }],

  async run({ deps, actor, interaction, answer }) {
    await answer(await challenge(deps, actor, interaction.options.getUser('opponent', true)));
  },

  components: {
    async accept({ deps, actor, answer }, [duelId]) {
      await answer(await answerInvitation(deps, actor, duelId, true));
    },

    async decline({ deps, actor, answer }, [duelId]) {
      await answer(await answerInvitation(deps, actor, duelId, false));
    },

    async rematch({ deps, actor, answer }, players) {
      await answer(await rematch(deps, actor, players));
    },
  },
};
