import { once } from 'node:events';
import { Playground } from '../demo/playground/playground.ts';
import { createPlaygroundServer, listen } from '../demo/playground/server.ts';
import { exitWhenInterrupted, launchDemo } from './demo.ts';
import { Failure, messageOf } from './failure.ts';

export async function playground(port: number): Promise<void> {
  exitWhenInterrupted();
  const server = createPlaygroundServer(await Playground.start(launchDemo));
  const address = await listen(server, port).catch((error: unknown) => {
    throw new Failure(`Port ${port} cannot be used (${messageOf(error)}). Choose another, or leave --port out.`);
  });
  console.log(`The playground is at ${address}\nOpen it in a browser. Ctrl+C stops it.`);
  await once(server, 'close');
}
