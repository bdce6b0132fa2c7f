import type { Range, Verdict } from '../game/range.ts';
import { formatsOf } from './formats.ts';

const { number, range, count } = formatsOf('en-US');
const guesses = (used: number): string => count(used, { one: '# guess', other: '# guesses' });

/** English, whose shape is the `Text` type. Members, channels and names arrive as ready-made strings. */
export const en = {
  number,
  range,
  yes: ['y', 'yes'],

  modes: {
    easy: 'Easy',
    normal: 'Normal',
    hard: 'Hard',
    hell: 'Hell',
    oneshot: 'Oneshot',
    custom: 'Custom',
  },

  buttons: {
    guess: 'Guess',
    quit: 'Quit',
    again: 'Play again',
  },

  card: {
    secretIn: (start: Range): string => `I'm thinking of a number in **${range(start)}**.`,
    howToType: 'Type a number here, or press **Guess**.',
    howToPress: 'Press **Guess** or use `/guess number`: I cannot answer typed numbers here.',
    odds: (wins: number, of: number): string => `Best possible odds: ${number(wins)}/${number(of)}`,
    top: 'Top five',
    modalTitle: 'Make a guess',
    modalLabel: (now: Range): string => `A number in ${range(now)}`,
  },

  round: {
    left: (left: number): string => count(left, { one: '# guess left', other: '# guesses left' }),
    miss: (guess: number, verdict: Verdict): string => `**${number(guess)}** is too ${verdict}`,
    free: (now: Range): string => `That is outside **${range(now)}**, so it is free`,
    won: (guess: number, used: number): string => `**${number(guess)}** is correct! Found in ${guesses(used)}.`,
    gaveUp: 'You gave up.',
    strayed: (start: Range): string => `That is outside **${range(start)}**, and you had one shot.`,
    reveal: (secret: number): string => `The number was **${number(secret)}**.`,
    revealLess: (secret: number, by: number): string =>
      `The number was **${number(secret)}**, ${number(by)} less than your guess.`,
    revealHigher: (secret: number, by: number): string =>
      `The number was **${number(secret)}**, ${number(by)} higher than your guess.`,
    score: (score: number): string => `Score: **${number(score)}**`,
    place: (place: number, mode: string): string => `#${place} on the ${mode} board`,
    status: (mode: string, channel: string): string => `Your ${mode} round is open in ${channel}.`,
    alreadyOpen: 'Finish it, or use `/guess quit`, before you start another.',
  },

  board: {
    title: (mode: string): string => `High scores: ${mode}`,
    empty: 'Nobody is on this board yet. Be the first!',
    you: 'You',
    guesses,
    wins: (wins: number): string => count(wins, { one: '# win', other: '# wins' }),
    menu: 'Show another mode',
  },

  refusals: {
    'no-round': 'You have no open round. Start one with `/guess start`.',
    'not-your-round': "That button belongs to someone else's game, or to one that is over. Try `/guess start`.",
    'not-whole': 'I need one whole number, such as 50. That one was free.',
    'nothing-to-repeat': 'You have no round to play again. Start one with `/guess start`.',
  },

  notes: {
    badMax: (allowed: Range): string => `\`max\` must be a whole number in ${range(allowed)}.`,
    serversOnly: 'I only play in servers that I have been invited to.',
    unknown: 'I no longer know that command or button. See `/guess help`.',
    storeDown: 'I could not reach my storage, so that may not have counted. Try again in a moment.',
    bug: 'Something went wrong on my side. Please try again.',
  },

  help: {
    title: 'How to play',
    body: [
      'I pick a secret number. You guess, I say too high or too low, and the range narrows.',
      'Type a number, use `/guess number`, or press **Guess**. A guess outside the range is free.',
      'You score the top of the range divided by the guesses you used.',
      '',
      '`/guess start easy` `normal` `hard` `hell`: 0–100 in 10, 8, 5 or 3 guesses',
      '`/guess start custom`: 1 to your `max`, in half as many guesses',
      '`/guess start oneshot`: 10–20 in one guess, and nothing is free',
      '',
      '`/guess status` shows your round. `/guess quit`, or a negative number, gives up.',
      '`/highscores` shows the top five.',
    ].join('\n'),
  },

  /** Descriptions of commands and options, 100 characters at most. */
  commands: {
    guess: 'Play the number-guessing game',
    start: 'Start a round of your own',
    easy: '0–100 in 10 guesses',
    normal: '0–100 in 8 guesses',
    hard: '0–100 in 5 guesses',
    hell: '0–100 in 3 guesses',
    oneshot: '10–20 in a single guess',
    custom: '1 to a number of your choice, in half as many guesses',
    max: 'The top of the range',
    number: 'Make a guess',
    value: 'Your guess',
    quit: 'Give up',
    status: 'Show where your game stands',
    help: 'How to play',
    highscores: "Show this server's top five",
    mode: 'Which board',
    period: 'Which period',
    all: 'All time',
  },
};
