import { startRace } from '../../src/actions/start.ts';
import { DEFAULT_RACE_MAX, RACE_MAX } from '../../src/game/race.ts';
import { integerOption, withOptions } from '../options.ts';

export const race = withOptions({
  name: 'race',
  description: 'race',
  options: [integerOption('max', RACE_MAX)],

  async run({ deps, actor, context, answer }, { max = DEFAULT_RACE_MAX }) {
    await answer(await startRace(deps, actor, max, context.raceStarts));
  },

  components: {
    async race({ deps, actor, context, answer }, [max]) {
      await answer(await startRace(deps, actor, Number(max), context.raceStarts));
    },
  },
});
