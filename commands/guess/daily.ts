import { startDaily } from '../../src/actions/start.ts';
import type { Command } from '../../src/bot/inbox/command.ts';
import type { Request } from '../../src/bot/inbox/request.ts';

async function run({ deps, actor, answer }: Request): Promise<void> {
  await answer(await startDaily(deps, actor));
}

export const daily: Command = { name: 'daily', description: 'daily', run, components: { daily: run } };
