import { startRace } from '../../src/actions/start.ts';
import type { Command } from '../../src/bot/inbox/command.ts';
import { DEFAULT_RACE_MAX, RACE_MAX } from '../../src/game/race.ts';
import { integerOption } from '../options.ts';

export const race: Command = {
  name: 'race',
  description: 'race',
  options: [integerOption('max', RACE_MAX)],

  async run({ deps, actor, interaction, answer }) {
    await answer(await startRace(deps, actor, interaction.options.getInteger('max') ?? DEFAULT_RACE_MAX));
  },

  components: {
    async race({ deps, actor, answer }, [max]) {
      await answer(await startRace(deps, actor, Number(max)));
    },
  },
};
