import { ApplicationCommandOptionType } from 'discord.js';
import { chooseGame, openGuessForm, submitGuess } from '../../src/actions/moves.ts';
import { describe } from '../../src/bot/inbox/command.ts';
import { parseNumber } from '../../src/game/parse.ts';
import { OWN_ROUND } from '../../src/steps/games/no-game.ts';
import { GUESS_FIELD } from '../../src/views/modal.ts';
import { withOptions } from '../options.ts';

export const number = withOptions({
  name: 'number',
  description: 'number',
  options: [{ type: ApplicationCommandOptionType.Integer, name: 'value', ...describe('value'), required: true }],

  async run({ deps, actor, answer }, { value }) {
    await answer(await submitGuess(deps, actor, { kind: 'number', value }));
  },

  components: {
    async guess({ deps, actor, answer }, [gameId = OWN_ROUND]) {
      await answer(await openGuessForm(deps, actor, gameId));
    },

    async submit({ deps, actor, interaction, answer }, [gameId]) {
      const typed = interaction.isModalSubmit() ? interaction.fields.getTextInputValue(GUESS_FIELD) : '';
      await answer(await submitGuess(deps, actor, parseNumber(typed), gameId));
    },

    async choose({ deps, actor, answer }, [mode = '']) {
      await answer(await chooseGame(deps, actor, mode));
    },
    async pick({ deps, actor, interaction, answer }, [gameId]) {
      const value = Number(interaction.isStringSelectMenu() ? interaction.values[0] : undefined);
      await answer(await submitGuess(deps, actor, { kind: 'number', value }, gameId));
    },
  },
});
