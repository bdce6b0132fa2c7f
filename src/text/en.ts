import type { Range, Verdict } from '../game/range.ts';
import { formatsOf } from './formats.ts';

const { number, signed, range, date, count } = formatsOf('en-US');
const guesses = (used: number): string => count(used, { one: '# guess', other: '# guesses' });

/** English, whose shape is the `Text` type. Members, channels and names arrive as ready-made strings. */
export const en = {
  name: 'English',
  /** The Discord locales that it serves. The first is the one that is stored when an admin chooses it. */
  locales: ['en-US', 'en-GB'] as [string, ...string[]],
  number,
  signed,
  range,
  date,
  /** What members type, in lower case. `again` starts another round, and so does `yes` as their next message. */
  words: { again: ['y', 'again'], yes: ['yes'], no: ['n', 'no'], quit: ['quit'], help: ['help'] },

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
    liar: 'Liar',
    giveaway: 'Giveaway',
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
    confirm: 'Confirm',
    more: 'More',
  },

  card: {
    secretIn: (start: Range): string => `I'm thinking of a number in **${range(start)}**.`,
    howToType: 'Type a number here, or press **Guess**.',
    howToPress: 'Press **Guess** or use `/guess number`: I cannot answer typed numbers here.',
    odds: (wins: number, of: number, percent: number): string =>
      `Even perfect play wins only ${percent}% of rounds (${number(wins)}/${number(of)}).`,
    top: 'Top five',
    fingerprint: (hex: string): string => `Fingerprint: ${hex}`,
    modalTitle: 'Make a guess',
    modalLabel: (now: Range): string => `A number in ${range(now)}`,
    plenty: 'You have guesses to spare, but fewer score more.',
    pick: 'Pick a number',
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
    playing: 'is playing',
    played: 'has played',
    ranOut: 'You ran out of guesses.',
    timedOut: 'Your round timed out.',
    week: (total: number, rounds: number, of: number): string => `Week: ${number(total)} in ${rounds}/${of} rounds`,
    typeAgain: 'Type `y` for another',
  },

  daily: {
    rules: 'One try a day. If you leave it, `/guess daily` takes it up until midnight.',
    streak: (days: number): string => `Streak: **${number(days)}**`,
    done: (zone: string): string => `You have played today's daily. The next one opens at midnight, ${zone} time.`,
  },

  // `begins`, `won` and `invitation` follow the mention of the member whom they are about.
  race: {
    begins: 'starts a race. Anyone can join!',
    rules: 'Everyone shares the range and guesses without limit. Be the first to hit it.',
    won: 'wins the race!',
    uncontested: 'Nobody else guessed, so this one stays off the board.',
    ruledOut: (now: Range): string => `That is ruled out. The number is in **${range(now)}**`,
  },

  duel: {
    invitation: (opponent: string, when: string): string => `challenges ${opponent} to a duel!\n-# Deadline: ${when}`,
    begins: 'accepts the duel',
    rules: 'Guess in turns, and be the first to hit yours. A silent minute forfeits.',
    turn: (member: string): string => `Turn: ${member}`,
    outOfTurn: 'It is not your turn',
    won: {
      hit: (loser: string): string => `wins the duel against ${loser}!`,
      quit: (loser: string): string => `wins the duel, as ${loser} gave up.`,
      silence: (loser: string): string => `wins the duel, as ${loser} ran out of time.`,
    },
    ratings: (ratings: string): string => `Ratings: ${ratings}`,
    unrated: "Unrated: only a pair's first three duels of a day count.",
    waiting: (opponent: string): string => `Waiting for ${opponent} to accept`,
    resumed: 'The duel was held up on my side. The turn has its full minute again.',
    secrets: (start: Range): string => `You each hunt a number of your own in **${range(start)}**.`,
    reveal: (secret: number, loser: string, theirs: number): string =>
      `The number was **${number(secret)}**, and for ${loser} it was **${number(theirs)}**.`,
    revealBoth: (first: number, second: number): string =>
      `The number was **${number(first)}** for the challenger, and **${number(second)}** for the opponent.`,
    tooSoon: (when: string): string => `Your last invitation came to nothing, so you can send another ${when}.`,
  },

  giveaway: {
    begins: 'is hosting a giveaway!',
    prize: (prize: string): string => `Prize: **${prize}**`,
    role: (role: string): string => `The winner also gets ${role}.`,
    rules: (tries: string): string =>
      `You get **${tries}** and no hints. The first hit wins, or else the closest guess.`,
    deadline: (at: string, when: string): string => `Deadline: ${at} (${when})`,
    unseen: 'Nobody else sees a guess made with the button.',
    ends: (when: string): string => `ends ${when}`,
    miss: (guess: number): string => `**${number(guess)}** is not it`,
    repeat: 'You have tried that one, so it is free',
    overLimit: (when: string): string => `You have no guesses left. The giveaway ends ${when} at the latest.`,
    more: (misses: number): string =>
      `…and ${number(misses)} more were not it. \`/guess status\` shows the guesses that you have left.`,
    won: 'wins the giveaway!',
    hit: 'A direct hit!',
    closest: (guess: number): string => `The closest guess was **${number(guess)}**.`,
    host: (host: string): string => `Hosted by ${host}`,
    sealedMiss: 'Your guess is entered, and is not it',
  },

  calledOff: {
    idle: 'The race is over, as nobody was guessing.',
    lapsed: 'The invitation to duel has expired.',
    declined: 'The duel was declined.',
    withdrawn: 'The duel was called off.',
    stopped: 'A moderator stopped this game, so it does not count.',
    unplayable: 'I could not run this duel for ten minutes, so it is called off, unrated.',
    'no-entrants': 'Nobody entered, so the giveaway is called off.',
  },

  liar: {
    rules: (among: number, trusted: string, suspect: string): string =>
      `**One of my first ${among} hints is a lie**, but I never deny a hit. You can guess:\n${trusted} trusted numbers, which fit every hint\n${suspect} suspects, which fit all but one`,
    trusted: (ranges: string): string => `Trusted\u00a0${ranges}`,
    suspects: (ranges: string): string => `Suspects, if I lied: ${ranges}`,
    told: (ranges: string): string => `I have lied, so it is in ${ranges}`,
    free: 'That cannot be it, so it is free',
    lie: (place: number): string => `Hint ${place} was the lie.`,
    noLie: 'I had not lied yet.',
    legend: '─ trusted, ~ suspect, ● your guess, ◇ a better one, ✓ none was better',
    tip: 'A tricky one! With each hint the suspects grow likelier, so lean towards the side that has more.',
  },

  recap: {
    title: (mode: string): string => `Recap: ${mode}`,
    legend: '─ still possible, ● your guess, ◇ a better one, ✓ none was better',
    more: (hidden: number): string => `…and ${number(hidden)} more, counted below`,
    skill: (percent: number): string => `Skill: **${percent}%**`,
    luck: (points: number): string => `Luck: **${signed(points)}**`,
    flawless: 'Nobody could have guessed better.',
    close: 'Very close to best play.',
    tip: 'Bold guessing! Nearer the middle of the range, each guess tells you more.',
    salt: (hex: string): string => `Salt: \`${hex}\``,
    check: (command: string): string => `${command} gives your card's fingerprint, so the number never changed.`,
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
    'no-round': 'You have no open round. Start one with `/guess start normal`.',
    'not-your-round': "That button belongs to someone else's game. Start your own with `/guess start normal`.",
    'not-whole': 'I need one whole number, such as 50, so that did not count.',
    'nothing-to-repeat': 'You have no round to play again. Start one with `/guess start normal`.',
    'no-recap': 'A recap is for the player of that round, until they finish another.',
    'no-weekly-board': 'Only easy, normal, hard, hell, oneshot and liar have a weekly board.',
    'channel-busy':
      'This channel already has a race, a duel or a giveaway. Wait for it to end, or use another channel.',
    'race-has-no-quit': 'There is nothing to give up in a race or a giveaway: just stop guessing.',
    'duel-with-self': 'You cannot duel yourself. Pick another member, or try `/guess start normal`.',
    'duel-with-bot': 'Bots do not duel. Pick a person.',
    'not-invited': 'Only the invited member can answer. The challenger can call it off with `/guess quit`.',
    'invitation-gone': 'That invitation is no longer open.',
    'not-your-duel': 'A rematch is for the two who duelled. Start your own with `/guess duel`.',
    'bad-time-zone':
      'I do not know that time zone, so nothing changed. Pick one from the list, such as `Europe/Paris`.',
    'too-many-channels': 'At most 50 channels can be allowed, so nothing changed.',
    'no-channel-list': 'Games start in every channel for now. To limit them, allow the channels that you want.',
    'no-match-to-stop': 'There is no race, duel or giveaway in this channel. To stop a round, name its `member`.',
    'no-round-to-stop': "That member has no open round or invitation. To stop this channel's game, name nobody.",
    'game-over': 'That game is over. Start another with `/guess start normal`.',
    'daily-aside': 'Your daily is put aside. `/guess daily` takes it up until midnight.',
    'no-more-places': 'The board has no more places.',
    'already-inviting': 'You already have an invitation open. Wait for its answer.',
    'offset-time-zone':
      'An offset misses daylight saving, and `Etc/GMT` ones run backwards, so nothing changed. Pick a place, such as `Europe/Paris`.',
    blocked: 'A moderator has blocked you from the games in this server.',
    'opponent-blocked': 'That member is blocked from the games here. Pick another.',
    'not-blocked': 'That member is not blocked, so nothing changed.',
    'channel-standing': 'This channel always has a race, so just guess. Start other shared games elsewhere.',
    'too-many-standing': 'At most 10 channels can have a standing race, so nothing changed.',
    'own-giveaway': 'You host this giveaway, so you cannot enter. `/guess-mod stop` calls it off.',
    'bad-prize': 'Name the prize in 1 to 200 characters.',
  },

  notes: {
    badMax: (option: string, allowed: Range): string => `\`${option}\` must be a whole number in ${range(allowed)}.`,
    wrongChannel: (channels: string): string => `In this server, games start in ${channels}.`,
    managersOnly: 'That needs the Manage Server permission.',
    serversOnly: 'I only play in servers that I have been invited to.',
    unknown: 'I no longer know that command or button. See `/guess help`.',
    storeDown: 'I could not reach my storage, so that may not have counted. Try again in a moment.',
    bug: 'Something went wrong on my side. Please try again.',
    quitWhich: 'You are in two games, so I ended neither. Press the one to give up.',
    notInvited: (link: string): string =>
      `My commands were added to this server without me. An admin can [invite me](<${link}>).`,
    moderatorsOnly: 'That needs the Timeout Members or the Manage Server permission.',
  },

  admin: {
    title: 'Settings',
    saved: 'Saved.',
    channels: (channels: string): string => `Games start in: ${channels}`,
    everywhere: 'every channel',
    timeZone: (zone: string): string => `Time zone: ${zone}`,
    language: (name: string): string => `Language: ${name}`,
    byLocale: (name: string): string => `${name}, from the server's locale`,
    automatic: "The server's locale",
    allSet: 'I have all that I need in this channel.',
    lacks: 'In this channel I lack:',
    missing: {
      ViewChannel: '**View Channel**, to see typed guesses',
      SendMessages: '**Send Messages**, to answer typed guesses',
      SendMessagesInThreads: '**Send Messages in Threads**, to answer typed guesses in threads',
      EmbedLinks: '**Embed Links**, to show cards in colour',
      AttachFiles: '**Attach Files**, to export the boards',
      Connect: "**Connect**, to see typed guesses in a voice channel's chat",
      ThreadMembership: 'a place in this private thread, to see typed guesses. Mention me to add me',
    },
    noIntent: "the **Message Content** intent, to read typed guesses. The bot's operator turns it on",
    matchStopped: "I stopped this channel's game, unscored.",
    resetOne: (mode: string): string => `Empty the ${mode} boards? This cannot be undone.`,
    resetAll: 'Empty every board, with all ratings and streaks? This cannot be undone.',
    emptiedOne: (mode: string): string => `The ${mode} boards are empty.`,
    emptiedAll: 'Every board is empty.',
    exported: (rows: number): string => count(rows, { one: 'The boards, in # row.', other: 'The boards, in # rows.' }),
    cannotAttach: 'I need the **Attach Files** permission in this channel to export the boards.',
    notAChannel: "Pick a channel, not a category or a thread. A channel's threads follow it.",
  },

  events: {
    standing: (channel: string, start: Range): string => `Standing race: ${channel}, ${range(start)}`,
    cannotPost: (channel: string): string =>
      `I cannot post in ${channel}. Give me **View Channel** and **Send Messages** there.`,
    notATextChannel: 'Pick a text channel, not a category, a forum or a thread.',
    digest: (channel: string): string => `Digest at midnight: ${channel}`,
    champion: (role: string, mode: string): string => `Champion's role, from each Monday: ${role} (${mode})`,
  },

  roles: {
    causes: { giveaway: 'Won a giveaway', champion: 'Champion of the week' },
    unfit: (role: string): string => `I cannot give ${role}.`,
    everyone: 'Everyone has it already. Pick another role.',
    managed: 'A bot or an integration manages it. Pick another role.',
    powerful: 'It can moderate, administer or ping everyone, at least in one channel. Pick a role that cannot.',
    'bot-not-permitted': "I lack **Manage Roles**. Give it to my role in the server's settings.",
    'above-bot': "It is not below my top role. Drag mine above it in the server's settings.",
    'chooser-not-permitted': 'Choosing a role takes the **Manage Roles** permission, which you lack.',
    'above-chooser': 'It is not below your own top role. Pick a lower one.',
    deleted: 'It has been deleted. Pick another role.',
    'member-left': 'They have left the server.',
    'needs-two-factor': 'This server asks for two-factor authentication, which my operator must turn on.',
    rejected: 'Discord did not take the change, so make it by hand.',
  },

  digest: {
    streak: (days: number): string => `Server streak: **${number(days)}**`,
    champions: "Last week's champions",
  },

  done: {
    'round-stopped': (member: string): string => `I stopped ${member}'s round, unscored.`,
    'invitation-stopped': (member: string): string => `I called off ${member}'s invitation.`,
    'member-removed': (member: string): string => `${member} is off every board.`,
    'member-blocked': (member: string): string =>
      `${member} is blocked from every game. Their places stay, unless you use \`/guess-mod remove\`.`,
    'member-unblocked': (member: string): string => `${member} can play again.`,
    'member-erased': (member: string): string => `I erased ${member}'s data in this server.`,
  },

  log: {
    title: 'Log',
    empty: 'Nothing has been changed lately.',
    kept: 'The last 25 changes, newest first, each kept for 90 days',
    notGiven: (role: string, member: string): string => `I could not give ${role} to ${member}.`,
    notTaken: (role: string, member: string): string => `I could not take ${role} back from ${member}.`,
  },

  forget: {
    question:
      'Erase all that I store about you in this server: name, scores, stats, rating and open games? This cannot be undone.',
    done: 'Done. I have erased your data in this server. Only moderation and an open giveaway may still hold your id.',
    eraseQuestion: (member: string): string =>
      `Erase ${member}'s name, scores, stats, rating and open games in this server? This cannot be undone.`,
  },

  help: {
    title: 'How to play',
    intro:
      'I pick a secret number. You guess, I say too high or too low, and the range narrows. Fewer guesses score more.',
    typing: 'Type a number, or press **Guess**. Type `quit` to give up.',
    pointer: 'I run a number-guessing game. `/guess help` shows how to play.',
    games: [
      '`/guess start normal` 0–100 in 8 guesses; `easy` has 10, `hard` 5 and `hell` 3',
      '`/guess start custom` 1 to your `max`',
      '`/guess start oneshot` 10–20 in one guess',
      '`/guess start liar` one hint is a lie',
      '`/guess daily` one try a day, for a streak; a liar at weekends',
      '`/guess race` the channel hunts one number',
      '`/guess duel` take turns against a member',
    ].join('\n'),
    more: [
      '`/guess status` your games · `/guess quit`',
      '`/highscores` the boards · `/stats` your record',
      '`/guess forget` erase what I store about you',
    ].join('\n'),
    staff: 'For staff: `/guess-mod giveaway` and `block`; `/guess-admin standing-race`, `digest`, `champion` and `log`',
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
    forget: 'Erase all that is stored about you in this server',
    admin: 'Set up and moderate the guessing game',
    settings: 'Show the settings, and any permission that is missing here',
    channel: 'Keep games to chosen channels and their threads',
    whichChannel: 'Which channel',
    allowed: 'Whether games may start there',
    timezone: 'Set the time zone in which days and weeks turn',
    zone: 'Such as Europe/Paris',
    language: 'Set the language of my messages',
    whichLanguage: 'Which language',
    stop: "End a member's round or invitation, or this channel's game, unscored",
    remove: 'Take a member off every board',
    reset: "Empty one mode's boards, or all of them",
    export: 'Get the boards as a CSV file',
    liar: '0–100 in 10 guesses, and one of the first six hints is a lie',
    mod: 'Moderate the guessing game, and host giveaways',
    block: 'Keep a member out of every game',
    unblock: 'Let a blocked member play again',
    erase: "Erase a member's data, even if they have left",
    log: 'Show who changed what lately',
    standingRace: 'Keep a race going in a channel, always',
    enabled: 'On or off',
    giveaway: 'Give a prize to whoever guesses closest',
    prize: 'What the winner gets from you',
    guesses: 'Guesses for each member; 3 unless you choose',
    minutes: 'How long it runs at most; 60 unless you choose',
    role: 'The role that the winner gets',
    digest: "Post the daily's results at midnight, and the champions on Monday",
    champion: "Give a role to each week's champion; with no role, stop that",
  },
};

export type Text = typeof en;
