import type { Text } from '../text/index.ts';
import type { ComponentName } from './custom-id.ts';
import { type Audience, type Button, note, type View } from './view.ts';

export const guessButton = (gameId: string, text: Text): Button => ({
  name: 'guess',
  args: [gameId],
  label: text.buttons.guess,
  style: 'main',
});

export const quitButton = (gameId: string, text: Text): Button => ({
  name: 'quit',
  args: [gameId],
  label: text.buttons.quit,
  style: 'plain',
});

/** It has no arguments, because it acts on whoever presses it. So answers to several members can share it. */
export const continueButton = (text: Text): Button => ({
  name: 'continue',
  args: [],
  label: text.buttons.continue,
  style: 'main',
});

export const playButtons = (gameId: string, text: Text): Button[] => [
  guessButton(gameId, text),
  quitButton(gameId, text),
];

export const roundButtons = (roundId: string, text: Text): Button[] =>
  playButtons(roundId, text).map((button) => ({ ...button, isPersonal: true }));

export const invitationButtons = (id: string, text: Text): Button[] => [
  { name: 'accept', args: [id], label: text.buttons.accept, style: 'main' },
  { name: 'decline', args: [id], label: text.buttons.decline, style: 'plain' },
];

/** Leaves out buttons that start a game if games may not start in this channel. */
export const whereGamesStart = ({ playIn }: Audience, buttons: Button[]): Button[] =>
  playIn().length === 0 ? buttons : [];

export const dailyButton = (text: Text): Button => ({
  name: 'daily',
  args: [],
  label: text.modes.daily,
  style: 'plain',
});

export function startButtons(audience: Audience): Button[] {
  const { text } = audience;
  return whereGamesStart(audience, [
    { name: 'start', args: ['normal'], label: text.buttons.play, style: 'main' },
    dailyButton(text),
    { name: 'start', args: ['liar'], label: text.modes.liar, style: 'plain' },
  ]);
}

/** Asks before something that cannot be undone. */
export const confirmation = (question: string, name: ComponentName, args: readonly string[], text: Text): View => ({
  ...note(question),
  buttons: [{ name, args, label: text.buttons.confirm, style: 'danger' }],
});
