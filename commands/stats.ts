import { showStats } from '../src/actions/stats.ts';
import { MEMBER_OPTION, withOptions } from './options.ts';

export const stats = withOptions({
  name: 'stats',
  description: 'stats',
  options: [MEMBER_OPTION],

  async run({ deps, actor, answer }, { member }) {
    await answer(await showStats(deps, actor, member ?? { id: actor.userId, name: actor.name }));
  },
});
