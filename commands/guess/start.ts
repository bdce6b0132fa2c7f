import { repeatLastRound, startRound } from '../../src/actions/start.ts';
import { showRecap } from '../../src/actions/stats.ts';
import type { Command, SlashRequest } from '../../src/bot/inbox/command.ts';
import { CUSTOM_MAX, PRESET_MODES } from '../../src/game/rules.ts';
import { integerOption, required } from '../options.ts';

async function run({ deps, actor, interaction, answer }: SlashRequest): Promise<void> {
  const { options } = interaction;
  await answer(await startRound(deps, actor, options.getSubcommand(), options.getInteger('max') ?? 0));
}

const custom: Command = {
  name: 'custom',
  description: 'custom',
  options: [required(integerOption('max', CUSTOM_MAX))],
  run,
};

export const start: Command = {
  name: 'start',
  description: 'start',
  subcommands: [...PRESET_MODES.map((mode) => ({ name: mode, description: mode, run })), custom],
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
