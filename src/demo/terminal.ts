import { stdin, stdout } from 'node:process';
import { clearLine, createInterface, cursorTo } from 'node:readline';
import { InputError } from '../fake-discord/slash.ts';
import { TerminalRenderer } from './draw.ts';
import { HELP, Keyboard } from './keyboard.ts';
import { type Demo, describeRoleChange } from './session.ts';

/** Reads lines until the input ends. */
export async function runTerminal(demo: Demo): Promise<void> {
  const { session, settle } = demo;
  const { discord } = session;
  const keyboard = new Keyboard(demo);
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
    input.setPrompt(renderer.paint('green', keyboard.prompt));
    input.prompt(true);
  };
  // The bot can post while a line is half typed, such as at a timeout, so clear the prompt and redraw it.
  const print = (text: string): void => {
    if (isPrompting) {
      cursorTo(stdout, 0);
      clearLine(stdout, 0);
    }
    stdout.write(`${text}\n`);
    if (isPrompting) prompt();
  };
  discord.on('shown', (shown) => print(renderer.draw(shown)));
  discord.on('roleChanged', (change) => print(renderer.paint('dim', `  ${describeRoleChange(change)}`)));
  discord.on('refused', (reason) => print(renderer.paint('red', `  Discord would refuse this: ${reason}`)));

  print(renderer.paint('dim', `This is the real bot, on a pretend Discord.\n${HELP}\n`));
  prompt();
  for await (const typed of input) {
    const line = typed.trim();
    isPrompting = false;
    if (line === ':exit') break;
    if (!isInteractive) print(`${renderer.paint('green', keyboard.prompt)}${line}`);
    try {
      await keyboard.runLine(line);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      print(renderer.paint('yellow', error.message.replace(/^/gm, '  ')));
    }
    await settle();
    prompt();
  }
  input.close();
}
