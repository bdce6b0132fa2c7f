import { expect, test } from 'vitest';
import { COMMANDS } from '../../commands/index.ts';
import { dispatcher } from '../../src/bot/inbox/dispatch.ts';

test('a second handler for one button is refused at start-up, with both commands named', () => {
  const rival = { name: 'leave', description: 'quit', run() {}, components: { quit() {} } };
  expect(() => dispatcher([...COMMANDS, rival])).toThrow('Both /guess quit and /leave handle the component "quit"');
});
