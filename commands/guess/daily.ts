import { startDaily } from '../../src/actions/start.ts';
import type { Command } from '../../src/discord/inbox/command.ts';
import type { Request } from '../../src/discord/inbox/request.ts';

async function run({ deps, actor, answer }: Request): Promise<void> {
  await answer(await startDaily(deps, actor));
}

export const daily: Command = { name: 'daily', description: 'daily', run, components: { daily: run } };
