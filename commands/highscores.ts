import { ApplicationCommandOptionType } from 'discord.js';
import { showStandings } from '../src/actions/standings.ts';
import { type Command, choice, describe } from '../src/discord/command.ts';
import { viewOf } from '../src/discord/views/outcome.ts';
import { asMode, MODES } from '../src/game/rules.ts';

export const highscores: Command = {
  name: 'highscores',
  description: 'highscores',
  options: [
    {
      type: ApplicationCommandOptionType.String,
      name: 'mode',
      ...describe('mode'),
      choices: MODES.map((mode) => choice(mode, (text) => text.modes[mode])),
    },
    {
      type: ApplicationCommandOptionType.String,
      name: 'period',
      ...describe('period'),
      choices: [choice('all', (text) => text.commands.all)],
    },
  ],

  async run({ deps, actor, interaction, answer }) {
    await answer(await showStandings(deps, actor, asMode(interaction.options.getString('mode'))));
  },

  components: {
    async board(request, [callerId]) {
      const { deps, actor, interaction, reply, replace } = request;
      const mode = interaction.isStringSelectMenu() ? asMode(interaction.values[0]) : undefined;
      const view = viewOf(await showStandings(deps, actor, mode), request);
      // The board says "You" of its caller, so anyone else gets a copy of their own.
      await (callerId === actor.userId ? replace(view) : reply({ ...view, isPrivate: true }));
    },
  },
};
