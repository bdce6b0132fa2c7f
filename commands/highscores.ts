import { ApplicationCommandOptionType } from 'discord.js';
import { showStandings } from '../src/actions/standings.ts';
import { type Command, choice, describe } from '../src/discord/inbox/command.ts';
import { viewOf } from '../src/discord/views/outcome.ts';
import { asPeriod, PERIODS } from '../src/game/board.ts';
import { asMode } from '../src/game/rules.ts';
import { MODE_OPTION } from './options.ts';

export const highscores: Command = {
  name: 'highscores',
  description: 'highscores',
  options: [
    MODE_OPTION,
    {
      type: ApplicationCommandOptionType.String,
      name: 'period',
      ...describe('period'),
      choices: PERIODS.map((period) => choice(period, (text) => text.periods[period])),
    },
  ],

  async run({ deps, actor, interaction: { options }, answer }) {
    const [mode, period] = [asMode(options.getString('mode')), asPeriod(options.getString('period'))];
    await answer(await showStandings(deps, actor, mode, period));
  },

  components: {
    async board(request, [callerId, period]) {
      const { deps, actor, interaction, reply, replace } = request;
      const mode = interaction.isStringSelectMenu() ? asMode(interaction.values[0]) : undefined;
      const view = viewOf(await showStandings(deps, actor, mode, asPeriod(period)), request);
      // The board says "You" of its caller, so anyone else gets a copy of their own.
      await (callerId === actor.userId ? replace(view) : reply({ ...view, isPrivate: true }));
    },
  },
};
