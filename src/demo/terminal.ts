import { stdin, stdout } from 'node:process';
import { clearLine, createInterface, cursorTo } from 'node:readline';
import { TerminalRenderer } from './draw.ts';
import { HELP, type Session } from './session.ts';
import { InputError } from './stand-in/slash.ts';
import type { StandIn } from './stand-in/stand-in.ts';

/** Reads lines until the input ends. `settle` resolves once the bot has answered all that it has received. */
export async function runTerminal(discord: StandIn, session: Session, settle: () => Promise<void>): Promise<void> {
  const isInteractive = Boolean(stdin.isTTY && stdout.isTTY);
  const renderer = new TerminalRenderer(discord.world, Boolean(stdout.isTTY && stdout.hasColors()), session.now);
  const input = createInterface({ input: stdin, output: isInteractive ? stdout : undefined });
  let isClosed = false;
  let isPrompting = false;
  input.on('close', () => {
    isClosed = true;
  });

  const prompt = (): void => {
    if (!isInteractive || isClosed) return;
    isPrompting = true;
    input.setPrompt(renderer.paint('green', session.prompt));
    input.prompt(true);
  };
  // A deadline can bring a message while a line is half typed.
  const print = (text: string): void => {
    if (isPrompting) {
      cursorTo(stdout, 0);
      clearLine(stdout, 0);
    }
    stdout.write(`${text}\n`);
    if (isPrompting) prompt();
  };
  discord.on('shown', (shown) => print(renderer.draw(shown)));
  discord.on('refused', (reason) => print(renderer.paint('red', `  Discord would refuse this: ${reason}`)));

  print(renderer.paint('dim', `This is the real bot, on a pretend Discord.\n${HELP}\n`));
  prompt();
  for await (const typed of input) {
    const line = typed.trim();
    isPrompting = false;
    if (line === ':exit') break;
    if (!isInteractive) print(`${renderer.paint('green', session.prompt)}${line}`);
    try {
      session.take(line);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      print(renderer.paint('yellow', error.message.replace(/^/gm, '  ')));
    }
    await discord.gateway.flush();
    await settle();
    prompt();
  }
  input.close();
}
