import { ApplicationCommandOptionType } from 'discord.js';
import { showBoard, showMorePlaces } from '../src/actions/highscores.ts';
import { choice, describe } from '../src/bot/inbox/command.ts';
import { asPeriod, PERIODS } from '../src/game/board.ts';
import { asMode } from '../src/game/rules.ts';
import { modeOption, withOptions } from './options.ts';

export const highscores = withOptions({
  name: 'highscores',
  description: 'highscores',
  options: [
    modeOption(),
    {
      type: ApplicationCommandOptionType.String,
      name: 'period',
      ...describe('period'),
      choices: PERIODS.map((period) => choice(period, (text) => text.periods[period])),
    },
  ],

  async run({ deps, actor, answer }, { mode, period }) {
    await answer(await showBoard(deps, actor, asMode(mode), asPeriod(period)));
  },

  components: {
    async board({ deps, actor, interaction, answerInPrivate, replace }, [callerId, period]) {
      const mode = interaction.isStringSelectMenu() ? asMode(interaction.values[0]) : undefined;
      const standings = await showBoard(deps, actor, mode, asPeriod(period));
      // The board shows its caller as "You", so any other member gets a private copy.
      await (callerId === actor.userId ? replace(standings) : answerInPrivate(standings));
    },

    async more({ deps, actor, isOnPrivateMessage, answer, replace }, [mode, period, after]) {
      const page = await showMorePlaces(
        deps,
        actor,
        asMode(mode) ?? 'normal',
        asPeriod(period) ?? 'all',
        Number(after),
      );
      await (isOnPrivateMessage ? replace(page) : answer(page));
    },
  },
});
