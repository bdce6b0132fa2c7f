import { ApplicationCommandOptionType } from 'discord.js';
import { guessByButton, OWN_ROUND, openGuessForm } from '../../src/actions/buttons.ts';
import { guessByCommand } from '../../src/actions/moves.ts';
import { continuePaused } from '../../src/actions/start.ts';
import { describe } from '../../src/bot/inbox/command.ts';
import { parseNumber } from '../../src/game/parse.ts';
import { GUESS_FIELD } from '../../src/views/modal.ts';
import { withOptions } from '../options.ts';

export const number = withOptions({
  name: 'number',
  description: 'number',
  options: [{ type: ApplicationCommandOptionType.Integer, name: 'value', ...describe('value'), required: true }],

  async run({ deps, actor, answer }, { value }) {
    await answer(await guessByCommand(deps, actor, { kind: 'number', value }));
  },

  components: {
    async guess({ deps, actor, answer }, [gameId = OWN_ROUND]) {
      await answer(await openGuessForm(deps, actor, gameId));
    },

    async submit({ deps, actor, interaction, answer }, [gameId = OWN_ROUND]) {
      const typed = interaction.isModalSubmit() ? interaction.fields.getTextInputValue(GUESS_FIELD) : '';
      await answer(await guessByButton(deps, actor, gameId, parseNumber(typed)));
    },

    async continue({ deps, actor, answer }) {
      await answer(await continuePaused(deps, actor));
    },
    async pick({ deps, actor, interaction, answer }, [gameId = OWN_ROUND]) {
      const value = Number(interaction.isStringSelectMenu() ? interaction.values[0] : undefined);
      await answer(await guessByButton(deps, actor, gameId, { kind: 'number', value }));
    },
  },
});
