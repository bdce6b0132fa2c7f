import { runTerminal } from '../demo/terminal.ts';
import { exitWhenInterrupted, launchDemo } from './launch-demo.ts';

export async function demo(): Promise<void> {
  exitWhenInterrupted();
  const running = await launchDemo();
  await runTerminal(running);
  await running.stop();
}
