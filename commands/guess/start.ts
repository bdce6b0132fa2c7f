import { ApplicationCommandOptionType } from 'discord.js';
import { repeatLastRound, startRound } from '../../src/actions/start.ts';
import { type Command, describe, type SlashRequest } from '../../src/discord/command.ts';
import { CUSTOM_MAX, PRESET_MODES } from '../../src/game/rules.ts';

async function run({ deps, actor, interaction, answer }: SlashRequest): Promise<void> {
  const { options } = interaction;
  await answer(await startRound(deps, actor, options.getSubcommand(), options.getInteger('max') ?? 0));
}

const custom: Command = {
  name: 'custom',
  description: 'custom',
  options: [
    {
      type: ApplicationCommandOptionType.Integer,
      name: 'max',
      ...describe('max'),
      required: true,
      min_value: CUSTOM_MAX.low,
      max_value: CUSTOM_MAX.high,
    },
  ],
  run,
};

export const start: Command = {
  name: 'start',
  description: 'start',
  subcommands: [...PRESET_MODES.map((mode) => ({ name: mode, description: mode, run })), custom],
  components: {
    async again({ deps, actor, answer }, [mode, max]) {
      await answer(await (mode ? startRound(deps, actor, mode, Number(max)) : repeatLastRound(deps, actor)));
    },
  },
};
