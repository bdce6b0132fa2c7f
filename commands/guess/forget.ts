import { askToForget, forgetMember } from '../../src/actions/forget.ts';
import type { Command } from '../../src/bot/inbox/command.ts';
import { note } from '../../src/views/view.ts';

export const forget: Command = {
  name: 'forget',
  description: 'forget',

  async run({ deps, actor, answer }) {
    await answer(await askToForget(deps, actor));
  },

  components: {
    async forget({ deps, actor, text, reply, replace }, [askerId]) {
      if (askerId !== actor.userId) return reply(note(text.refusals['not-your-round']));
      await replace(await forgetMember(deps, actor));
    },
  },
};
