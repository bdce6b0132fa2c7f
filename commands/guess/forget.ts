import { forgetMember } from '../../src/actions/forget.ts';
import type { Command } from '../../src/discord/inbox/command.ts';
import { confirmation } from '../../src/discord/views/buttons.ts';
import { privacyLine } from '../../src/discord/views/help.ts';
import { lines } from '../../src/discord/views/parts.ts';
import { note } from '../../src/discord/views/view.ts';

export const forget: Command = {
  name: 'forget',
  description: 'forget',

  async run({ actor, context, text, reply }) {
    const question = lines(text.forget.question, privacyLine(context.privacyUrl, text));
    await reply(confirmation(question, 'forget', [actor.userId], text));
  },

  components: {
    async forget({ deps, actor, text, reply, replace }, [askerId]) {
      if (askerId !== actor.userId) return reply(note(text.refusals['not-your-round']));
      await replace(await forgetMember(deps, actor));
    },
  },
};
