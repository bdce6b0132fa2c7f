import { ApplicationCommandOptionType } from 'discord.js';
import { answerInvitation, challenge, rematch } from '../../src/actions/duel.ts';
import { describe } from '../../src/bot/inbox/command.ts';
import { withOptions } from '../options.ts';

export const duel = withOptions({
  name: 'duel',
  description: 'duel',
  options: [{ type: ApplicationCommandOptionType.User, name: 'opponent', ...describe('opponent'), required: true }],

  async run({ deps, actor, context, answer }, { opponent }) {
    const isAbsent = !context.permissionsOfNamed(actor.eventId, opponent.id)?.has('ViewChannel');
    await answer(await challenge(deps, actor, { ...opponent, isAbsent }));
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
});
