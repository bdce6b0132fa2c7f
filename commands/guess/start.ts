import { repeatLastRound, startRound } from '../../src/actions/start.ts';
import { showRecap } from '../../src/actions/stats.ts';
import type { Command } from '../../src/bot/inbox/command.ts';
import { CUSTOM_MAX, PRESET_MODES, type PresetMode } from '../../src/game/rules.ts';
import { integerOption, required, withOptions } from '../options.ts';

const preset = (mode: PresetMode): Command => ({
  name: mode,
  description: mode,
  async run({ deps, actor, answer }) {
    await answer(await startRound(deps, actor, mode, 0));
  },
});

const custom = withOptions({
  name: 'custom',
  description: 'custom',
  options: [required(integerOption('max', CUSTOM_MAX))],
  async run({ deps, actor, answer }, { max }) {
    await answer(await startRound(deps, actor, 'custom', max));
  },
});

export const start: Command = {
  name: 'start',
  description: 'start',
  subcommands: [...PRESET_MODES.map(preset), custom],
  components: {
    async start({ deps, actor, answer }, [mode = '']) {
      await answer(await startRound(deps, actor, mode, 0));
    },

    async again({ deps, actor, answer }, [mode, max]) {
      await answer(await (mode ? startRound(deps, actor, mode, Number(max)) : repeatLastRound(deps, actor)));
    },

    async recap({ deps, actor, answer }, [roundId]) {
      await answer(await showRecap(deps, actor, roundId));
    },
  },
};
