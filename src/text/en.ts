import type { Range, Verdict } from '../game/range.ts';
import { formatsOf } from './formats.ts';

const { number, signed, range, date, count } = formatsOf('en-US');
const guesses = (used: number): string => count(used, { one: '# guess', other: '# guesses' });

/** English, whose shape is the `Text` type. Members, channels and names arrive as ready-made strings. */
export const en = {
  number,
  signed,
  range,
  date,
  yes: ['y', 'yes'],

  modes: {
    easy: 'Easy',
    normal: 'Normal',
    hard: 'Hard',
    hell: 'Hell',
    oneshot: 'Oneshot',
    custom: 'Custom',
    daily: 'Daily',
    race: 'Race',
    duel: 'Duel',
  },

  periods: { all: 'All time', week: 'This week' },

  buttons: {
    guess: 'Guess',
    quit: 'Quit',
    again: 'Play again',
    recap: 'Recap',
    accept: 'Accept',
    decline: 'Decline',
    rematch: 'Rematch',
  },

  card: {
    secretIn: (start: Range): string => `I'm thinking of a number in **${range(start)}**.`,
    howToType: 'Type a number here, or press **Guess**.',
    howToPress: 'Press **Guess** or use `/guess number`: I cannot answer typed numbers here.',
    odds: (wins: number, of: number): string => `Best possible odds: ${number(wins)}/${number(of)}`,
    top: 'Top five',
    fingerprint: (hex: string): string => `Fingerprint: ${hex}`,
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

  daily: {
    rules: 'One try a day. Halve the range each time and you cannot lose.',
    streak: (days: number): string => `Streak: **${number(days)}**`,
    done: (zone: string): string => `You have played today's daily. The next one opens at midnight, ${zone} time.`,
  },

  // `begins`, `won` and `invitation` follow the mention of the member whom they are about.
  race: {
    begins: 'starts a race. Anyone can join!',
    rules: 'Everyone shares the range and guesses without limit. Be the first to hit it.',
    won: 'wins the race!',
    uncontested: 'Nobody else guessed, so this one stays off the board.',
  },

  duel: {
    invitation: (opponent: string, when: string): string =>
      `challenges ${opponent} to a duel! The invitation ends ${when}.`,
    begins: 'accepts the duel',
    rules: 'Guess in turns until one of you hits it. A silent minute forfeits.',
    turn: (member: string): string => `Turn: ${member}`,
    outOfTurn: 'It is not your turn, so that was free',
    won: {
      hit: (loser: string): string => `wins the duel against ${loser}!`,
      quit: (loser: string): string => `wins the duel, as ${loser} gave up.`,
      silence: (loser: string): string => `wins the duel, as ${loser} ran out of time.`,
    },
    ratings: (ratings: string): string => `Ratings: ${ratings}`,
    unrated: "Unrated: only a pair's first three duels of a day count.",
  },

  calledOff: {
    idle: 'The race is over, as nobody was guessing.',
    lapsed: 'The invitation to duel has expired.',
    declined: 'The duel was declined.',
    withdrawn: 'The duel was called off.',
  },

  recap: {
    title: (mode: string): string => `Recap: ${mode}`,
    legend: '● your guess in the range that was left, ◇ the best one, ✓ none was better',
    more: (hidden: number): string => `…and ${number(hidden)} more, counted below`,
    skill: (percent: number): string => `Skill: **${percent}%**`,
    luck: (points: number): string => `Luck: **${signed(points)}**`,
    flawless: 'Nobody could have guessed better.',
    close: 'Very close to best play.',
    tip: 'Bold guessing! Nearer the middle of the range, each guess tells you more.',
    salt: (hex: string): string => `Salt: \`${hex}\``,
    check: 'The number never changed: what this prints starts with the fingerprint on your card.',
  },

  stats: {
    played: (rounds: number): string => `Played: **${number(rounds)}**`,
    won: (rounds: number): string => `Won: **${number(rounds)}**`,
    best: (score: number, mode: string): string => `Best score: **${number(score)}** (${mode})`,
    longest: (days: number): string => `Longest: **${number(days)}**`,
    races: (wins: number): string => `Race wins: **${number(wins)}**`,
    rating: (rating: number): string => `Duel rating: **${number(rating)}**`,
    noDuels: 'No duel rating yet',
    chart: 'Wins by guesses used',
  },

  board: {
    title: (mode: string): string => `High scores: ${mode}`,
    empty: 'Nobody is on this board yet. Be the first!',
    you: 'You',
    guesses,
    wins: (wins: number): string => count(wins, { one: '# win', other: '# wins' }),
    menu: 'Show another mode',
    champion: (name: string): string => `Last week's champion: ${name}`,
    rankedBy: {
      week: "The total of each member's first ten rounds since Monday",
      oneshot: 'Ranked by total score',
      daily: 'Ranked by days won in a row',
      race: 'Ranked by wins',
      duel: 'Ranked by Elo rating',
    },
  },

  refusals: {
    'no-round': 'You have no open round. Start one with `/guess start`.',
    'not-your-round': "That button belongs to someone else's game, or to one that is over. Try `/guess start`.",
    'not-whole': 'I need one whole number, such as 50. That one was free.',
    'nothing-to-repeat': 'You have no round to play again. Start one with `/guess start`.',
    'no-recap': 'A recap is for the player of that round, until they finish another.',
    'no-weekly-board': 'Only easy, normal, hard, hell and oneshot have a weekly board.',
    'channel-busy': 'This channel already has a race or a duel. Wait for it to end, or use another channel.',
    'race-has-no-quit': 'There is nothing to give up in a race: just stop guessing.',
    'duel-with-self': 'You cannot duel yourself. Pick another member, or try `/guess start`.',
    'duel-with-bot': 'Bots do not duel. Pick a person.',
    'not-invited': 'Only the invited member can answer. The challenger can call it off with `/guess quit`.',
    'invitation-gone': 'That invitation is no longer open.',
    'not-your-duel': 'A rematch is for the two who duelled. Start your own with `/guess duel`.',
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
      '`/guess daily`: one try a day, to build a streak',
      '`/guess race`: the whole channel hunts one number',
      '`/guess duel`: take turns against another member, for a rating',
      '',
      '`/guess status` shows your round. `/guess quit`, or a negative number, gives up.',
      '`/highscores` shows the top five, of all time or this week, and `/stats` your record.',
      'After a round, **Recap** tells your skill from your luck.',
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
    daily: "Play today's round and keep your streak going",
    race: 'Race the whole channel to one number, in 1–1,000 unless you choose',
    duel: 'Challenge a member to guess in turns',
    opponent: 'Whom to challenge',
    max: 'The top of the range',
    number: 'Make a guess',
    value: 'Your guess',
    quit: 'Give up',
    status: 'Show where your game stands',
    help: 'How to play',
    highscores: "Show this server's top five",
    mode: 'Which board',
    period: 'Which period',
    stats: 'Show your record, or that of another member',
    member: 'Which member',
  },
};
