import { PermissionFlagsBits, userMention } from 'discord.js';
import { exportBoards, resetBoards } from '../../src/actions/boards.ts';
import { eraseMember } from '../../src/actions/forget.ts';
import type { Command } from '../../src/bot/inbox/command.ts';
import { asMode } from '../../src/game/rules.ts';
import { confirmation } from '../../src/views/buttons.ts';
import { lines } from '../../src/views/parts.ts';
import { note } from '../../src/views/view.ts';
import { MEMBER_OPTION, modeOption, required, withOptions } from '../options.ts';

export const reset = withOptions({
  name: 'reset',
  description: 'reset',
  options: [modeOption()],

  async run({ text, reply }, values) {
    const mode = asMode(values.mode);
    const question = mode ? text.admin.resetOne(text.modes[mode]) : text.admin.resetAll;
    const digest = (mode ?? 'daily') === 'daily' && text.admin.resetDigest;
    await reply(confirmation(lines(question, digest), 'reset', mode ? [mode] : [], text));
  },

  components: {
    async reset({ deps, actor, replace }, [mode]) {
      await replace(await resetBoards(deps, actor, asMode(mode)));
    },
  },
});

export const exportCsv: Command = {
  name: 'export',
  description: 'export',

  async run({ deps, actor, interaction, text, answer, reply }) {
    if (!interaction.appPermissions.has(PermissionFlagsBits.AttachFiles)) return reply(note(text.admin.cannotAttach));
    await answer(await exportBoards(deps, actor));
  },
};

export const erase = withOptions({
  name: 'erase',
  description: 'erase',
  options: [required(MEMBER_OPTION)],

  async run({ text, reply }, { member: { id } }) {
    await reply(confirmation(text.forget.eraseQuestion(userMention(id)), 'erase', [id], text));
  },

  components: {
    async erase({ deps, actor, replace }, [userId = '']) {
      await replace(await eraseMember(deps, actor, userId));
    },
  },
});
