import type { Range, Verdict } from '../game/range.ts';
import { formatsOf } from './formats.ts';

const { number, signed, range, date, duration, list, count } = formatsOf('en-US');
/** Discord shows a host only the command whose permission they have. */
const STOP = '`/guess-mod stop` or `/guess-admin stop`';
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
  duration,
  list,
  /** What members type, in lower case. `again` starts another round, and so does `yes` as their next message. */
  words: { again: ['y', 'again'], yes: ['yes'], no: ['n', 'no'], quit: ['quit'] },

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

  periods: { all: 'All time', week: 'This week', past: 'Past champions' },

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
    play: 'Play',
    callOff: 'Call it off',
    drawNow: 'Draw now',
    reopen: 'Reopen',
    continue: 'Continue my round',
    stop: { race: 'Stop the race', duel: 'Stop the duel' },
    turnOff: 'Turn off',
  },

  card: {
    secretIn: (start: Range): string => `My number is in **${range(start)}**`,
    howToType: 'Type a number here, or press **Guess**.',
    howToPress: 'Press **Guess** or use `/guess number`. I cannot answer typed numbers here.',
    odds: (percent: number): string => `Even the best player wins only ${percent}% of the time.`,
    top: 'Top five',
    fingerprint: (hex: string): string => `Fingerprint: ${hex} · It proves that the secret is fixed from the start`,
    modalTitle: 'Make a guess',
    modalLabel: (now: Range): string => `A number in ${range(now)}`,
    pick: 'Pick a number',
    strayEnds: 'Careful: even a number outside that range uses up your only guess.',
    besideDuel: 'This round is paused, because your numbers here go to your duel. Press **Guess** below to play it.',
    besideRace: "Your numbers here now go to this round. To join the race, press **Guess** on the race's card.",
    willNotCount: 'This round will not count for the week, because you have played your ten in this mode.',
    howToQuit: 'To give up a round, press **Quit** or guess a negative number.',
  },

  round: {
    left: (left: number): string => count(left, { one: '# guess left', other: '# guesses left' }),
    miss: (guess: number, verdict: Verdict): string => `**${number(guess)}** is too ${verdict}`,
    free: (now: Range): string => `That is outside **${range(now)}**, so it did not cost a guess`,
    won: (guess: number, used: number): string => `**${number(guess)}** is correct! Found in ${guesses(used)}.`,
    gaveUp: 'You gave up.',
    strayed: (start: Range): string => `That is outside **${range(start)}**, and it was your only guess.`,
    reveal: (secret: number): string => `The number was **${number(secret)}**.`,
    revealLess: (secret: number, by: number): string =>
      `The number was **${number(secret)}**, ${number(by)} less than your guess.`,
    revealHigher: (secret: number, by: number): string =>
      `The number was **${number(secret)}**, ${number(by)} higher than your guess.`,
    score: (score: number): string => `Score: **${number(score)}**`,
    place: (place: number, mode: string): string => `#${place} on the ${mode} board`,
    status: (mode: string, channel: string): string => `You are playing ${mode} in ${channel}.`,
    alreadyOpen: 'Finish this round, or press **Quit**, before you start another.',
    playing: 'is playing. Guess my secret number!',
    ranOut: 'You ran out of guesses.',
    timedOut: 'Your round timed out.',
    week: (total: number, rounds: number, of: number): string =>
      `This week: ${number(total)} points after ${rounds}/${of} rounds`,
    typeAgain: 'Type `y` within a minute to play again',
    notWhole: (now: Range): string => `That did not count. Guess one whole number in ${range(now)}`,
    notCounted: {
      'rounds-used': 'This round did not count for the week, because only your first ten rounds do',
      'last-week': 'This round did not count for the week, because it began last week',
      'no-guess': 'This round is not one of your ten for the week, because you made no guess in its range',
    },
    weekRound: (round: number, of: number): string =>
      `It scores 0, and you have used ${round}/${of} of this week's rounds.`,
    paused: 'Your round is paused.',
    notTaken: 'Your round is paused, so that number did not cost a guess.',
  },

  daily: {
    rules: (when: string): string => `One try a day. Today's daily closes on ${when}.`,
    streak: (days: number): string => `Streak: **${number(days)}**`,
    done: (when: string): string => `You have played today's daily. The next one opens on ${when}.`,
    quitQuestion: "Do you want to give up today's daily? You cannot try it again, so this will be a day without a win.",
    next: (when: string): string => `The next daily opens ${when}`,
    unplayed: "Today's daily is still to play: `/guess daily`",
    idle: 'Your daily is paused. Finish it with `/guess daily` before the next one opens.',
    streakRule: 'A streak ends after two days in a row without a win.',
    week: (wins: string, tries: string): string => `This week: ${wins} in ${tries}`,
    mustWin: {
      today: "You must win today's daily to keep your streak.",
      next: 'You must win the next daily to keep your streak.',
    },
  },

  // `begins`, `won` and `invitation` follow the mention of the member whom they are about.
  race: {
    begins: 'starts a race. Anyone can join!',
    rules: 'Everyone guesses the same number, as often as they like. The first to find it wins.',
    won: 'wins the race!',
    uncontested: 'Nobody else guessed, so this win does not count on the board.',
    ruledOut: (now: Range): string => `It cannot be that. The number is in **${range(now)}**`,
    next: 'The next race starts in a few seconds.',
    tooSoon: (when: string): string => `You have started five races in ten minutes. You can start another ${when}.`,
  },

  duel: {
    invitation: (opponent: string, when: string): string =>
      `challenges ${opponent} to a duel!\n-# The invitation expires ${when}.`,
    begins: (challenger: string): string => `accepts the challenge from ${challenger}!`,
    rules: 'Take turns to guess. The first to find their own number wins. If you take longer than a minute, you lose.',
    turn: (member: string): string => `Turn: ${member}`,
    outOfTurn: 'It is not your turn',
    won: {
      hit: (loser: string): string => `wins the duel against ${loser}!`,
      quit: (loser: string): string => `wins the duel, because ${loser} gave up.`,
      silence: (loser: string): string => `wins the duel, because ${loser} ran out of time.`,
    },
    ratings: (ratings: string): string => `Ratings: ${ratings}`,
    unrated: 'This duel is unrated, because only your first three duels with each other count each day.',
    waiting: (opponent: string): string => `Waiting for ${opponent} to accept`,
    resumed: 'Sorry, I had to pause this duel. The turn starts again with a full minute.',
    secrets: (start: Range): string => `**${range(start)}**: I have a secret number for each of you.`,
    reveal: (secret: number, winner: string, theirs: number, loser: string): string =>
      `The number was **${number(secret)}** for ${winner}, and **${number(theirs)}** for ${loser}.`,
    revealBoth: (first: number, second: number): string =>
      `The number was **${number(first)}** for the challenger, and **${number(second)}** for the opponent.`,
    tooSoon: (when: string): string => `Your last invitation did not lead to a duel. You can send another ${when}.`,
    invitedBy: (challenger: string): string => `Invited by ${challenger}, who is waiting for your answer`,
  },

  giveaway: {
    begins: 'is hosting a giveaway!',
    prize: (prize: string): string => `Prize: **${prize}**`,
    role: (role: string): string => `Each winner also gets ${role}.`,
    deadline: (when: string): string => `Deadline: ${when}`,
    ends: (when: string): string => `ends ${when}`,
    repeat: 'You already guessed that number, so it did not cost a guess',
    overLimit: 'You have no guesses left.',
    won: 'wins the giveaway!',
    closest: (guess: number): string => `Their best guess: **${number(guess)}**`,
    host: (host: string): string => `Hosted by ${host}`,
    entrants: (entrants: number): string => `Entrants: **${number(entrants)}**`,
    runnersUp: 'Runners-up:',
    withdrawn: 'Your earlier guesses were withdrawn, and you do not get them back.',
    stopQuestion: 'If you call this giveaway off, nobody wins.',
    closed: 'The giveaway is closed. I will pick the winners in a moment.',
    late: 'This giveaway takes no more guesses, so a new one is not entered.',
    guessLimit: (tries: string): string => `You get **${tries}**`,
    requires: (role: string): string => `You need the role ${role} to enter.`,
    howToEnter: 'Press **Guess** to enter. Nobody else sees your guesses, and there are no hints.',
    whoWins: (winners: number): string =>
      count(winners, {
        one: 'At the deadline, the closest guess wins.',
        other: 'At the deadline, the # closest members win.',
      }),
    ties: 'A tie is decided at random.',
    entered: (guess: number): string => `**${number(guess)}** is entered`,
    drawnAt: (when: string): string => `The result comes ${when}.`,
    yourGuesses: (list: string): string => `Your guesses: ${list}`,
    roleMissing: (role: string): string =>
      `You need the role ${role} to guess in this giveaway. Without it, a new guess is not entered.`,
    buttonOnly: 'That number was not entered in the giveaway. Press **Guess** to enter in private.',
    phases: { drawing: 'being drawn', restored: 'waiting for its host' },
    restored: (host: string, when: string): string =>
      `This giveaway was restored from a backup. Any guesses made after that backup are lost, and it takes no new ones. Its host, ${host}, can decide what happens with ${STOP}. Otherwise I will call it off ${when}.`,
    drawNowMeans: 'If you draw now, the closest guess so far wins.',
    restoredWarning: 'This giveaway was restored from a backup, so it may have ended already.',
    reopenMeans:
      'If you reopen it, it runs to its deadline. That is unfair if its number has been shown, by a draw or by calling it off.',
    reopened: 'The giveaway takes guesses again, until its deadline.',
    stopWhich: 'This channel has a giveaway and another game. Which do you want to stop?',
    drawnEarly: 'It was drawn early, because its host chose not to wait for the deadline.',
  },

  calledOff: {
    idle: 'The race is over, because nobody was guessing.',
    lapsed: 'The invitation to duel has expired.',
    declined: 'The duel was declined.',
    withdrawn: 'The duel was called off.',
    stopped: 'A moderator stopped this game, so it does not count.',
    unplayable: 'I could not run this duel for ten minutes, so it is called off. No ratings change.',
    'no-entrants': 'Nobody entered, so the giveaway is called off.',
    'all-left': 'Every entrant has left the server or is blocked, so the giveaway is called off.',
    abandoned: 'Nobody drew this giveaway within a week, so it is called off.',
  },

  liar: {
    rules: (among: number, trusted: string, suspect: string): string =>
      `**One of my first ${among} hints is a lie.** But if you find my number, I always say so.\n${trusted} Trusted numbers fit all my hints.\n${suspect} Suspects can be right only if I have lied.`,
    trusted: (ranges: string): string => `Trusted\u00a0${ranges}`,
    suspects: (ranges: string): string => `Suspects, if I lied: ${ranges}`,
    told: (ranges: string): string => `I have lied. The number is in ${ranges}`,
    free: 'It cannot be that, so it did not cost a guess',
    lie: (place: number): string => `Hint ${place} was the lie.`,
    noLie: 'I had not lied yet.',
    legend: '─ trusted, ~ suspect, ● your guess, ◇ a better one, ✓ none was better',
    tip: 'Tip: a suspect may be the number too, and that gets more likely with every hint. So do not guess the middle of the trusted numbers. Move a little towards the side that has more suspects.',
    tricky: 'A tricky one!',
  },

  recap: {
    title: (mode: string): string => `Recap: ${mode}`,
    legend: '─ still possible, ● your guess, ◇ a better one, ✓ none was better',
    more: (hidden: number): string => `…and ${number(hidden)} more, which count too`,
    skill: (percent: number): string => `Skill: **${percent}%**`,
    luck: (points: number): string => `Luck: **${signed(points)}**`,
    flawless: 'Nobody could have guessed better.',
    close: 'That was very nearly perfect.',
    tip: 'Tip: guess near the middle of the range to rule out the most numbers.',
    salt: (hex: string): string =>
      `Salt: \`${hex}\` · Use it to check the card's fingerprint, which proves that the secret never changed`,
    bold: 'Bold guessing!',
    strayTip: 'Tip: the secret number is always inside the range.',
    skillMeans: 'Skill compares your guesses with the best ones.',
    luckMeans: 'Luck is how many points you won or lost by chance.',
    proof: (hidden: string): string =>
      `The card's fingerprint was made from \`${hidden}\`: the number, the lie's place and a random salt. That proves that they never changed.`,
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
    title: 'Stats',
    solo: 'Solo rounds',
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
      week: 'Points from your first ten rounds since Monday',
      oneshot: 'Ranked by total score',
      daily: 'Ranked by streak, which ends after two days in a row without a win',
      race: 'Ranked by wins',
      duel: 'Ranked by duel rating',
      past: 'Each date is the Monday on which the week began',
      dailyWeek: 'Ranked by dailies won since Monday, and then by the fewest guesses',
    },
    noPastWeeks: 'No week has had a champion yet.',
    role: (mode: string, role: string): string => `Win the week in ${mode} to get ${role}.`,
    weeklyPoints: (points: number): string =>
      count(points, { one: '**#** point in total', other: '**#** points in total' }),
    weeklyWins: (wins: number): string => count(wins, { one: '**#** win', other: '**#** wins' }),
    seePast: (command: string): string => `Winners of past weeks: ${command}`,
  },

  refusals: {
    'no-round': 'You have no open round.',
    'not-your-round': "That button belongs to someone else's game.",
    'nothing-to-repeat': 'You have no round to play again.',
    'no-recap': 'You can only see the recap of your own latest round.',
    'no-weekly-board': 'Custom rounds, races and duels have no weekly board.',
    'duel-with-self': 'You cannot duel yourself. Pick another member.',
    'duel-with-bot': 'You cannot duel a bot. Pick a person.',
    'not-invited': 'Only the invited member can answer that.',
    'invitation-gone': 'That invitation is no longer open.',
    'not-your-duel': 'Only the two players can ask for a rematch. Start your own duel with `/guess duel`.',
    'bad-time-zone':
      'I do not know that time zone, so nothing changed. Pick one from the list, such as `Europe/Paris`.',
    'too-many-channels': 'At most 50 channels can be allowed, so nothing changed.',
    'no-channel-list':
      'Games can start in every channel. To limit them, use `allowed:True` on each channel that you want.',
    'no-match-to-stop':
      "There is no race, duel or giveaway in this channel. To stop someone's round, use the `member` option.",
    'no-round-to-stop':
      "That member has no open round or invitation. To stop this channel's game, leave out the `member` option.",
    'game-over': 'That game or giveaway is over.',
    'no-more-places': 'The board has no more places.',
    'already-inviting': 'Your invitation is still open. Wait for its answer, or withdraw it.',
    'offset-time-zone':
      'Pick a place, such as `Europe/Paris`. An offset from UTC would be wrong when the clocks change, so nothing changed.',
    blocked: 'A moderator has blocked you from the games in this server.',
    'opponent-blocked': 'That member is blocked from the games here. Pick another.',
    'not-blocked': 'That member is not blocked, so nothing changed.',
    'channel-standing':
      'This channel always has a race, so just guess a number. Use another channel to start a race or a duel.',
    'too-many-standing': 'At most 10 channels can have a standing race, so nothing changed.',
    'own-giveaway': `You cannot enter your own giveaway. To end it, use ${STOP}.`,
    'bad-prize': 'Name the prize in 1 to 200 characters.',
    'not-here': 'No game of yours in this channel takes that move, so nothing changed. Here are your games:',
    'nothing-to-recap': 'You made no guess in that round, so it has no recap.',
    'role-is-prize':
      "That role is the prize of an open giveaway, so it cannot also be the champion's role. Pick another.",
    'role-is-champions':
      "That is the champion's role, which changes hands every Monday. Pick another role for the prize.",
    'being-drawn': "This giveaway's deadline has passed, and it is being drawn.",
    'host-only': 'Only its host can draw or reopen a giveaway.',
    muted: "You need permission to send messages in this game's channel to play there.",
    'own-duel': 'That would end your own duel. Ask another moderator or an admin.',
    'cannot-reopen': `This giveaway is open already, or its deadline has passed. Use ${STOP} to see your choices.`,
    'nothing-paused': 'You have no paused round to continue now.',
    'nothing-to-quit': 'You have no round or duel to give up.',
    'channel-has-race': 'This channel already has a race. Join it, or use another channel.',
    'channel-has-duel': 'This channel already has a duel. Wait for it to end, or use another channel.',
    'channel-has-invitation':
      'An invitation to a duel is still open in this channel. Wait for its answer, or use another channel.',
    'channel-has-giveaway': 'This channel already has a giveaway. Wait for it to end, or use another channel.',
    'opponent-absent':
      'That member has left the server or cannot see this channel. Pick another member or another channel.',
  },

  /** What to do about each game that `/guess quit` cannot give up. */
  quitAdvice: {
    race: 'To leave a race, just stop guessing.',
    invitation: 'To turn down an invitation, press **Decline** in its channel.',
    giveaway: `You do not need to quit a giveaway. Just stop guessing. Its host can end it with ${STOP}.`,
    daily: 'To give up your daily, continue it with `/guess daily`, and then press **Quit**.',
  },

  notes: {
    badMax: (option: string, allowed: Range): string => `\`${option}\` must be a whole number in ${range(allowed)}.`,
    wrongChannel: (channels: string): string => `In this server, games start in ${channels}.`,
    managersOnly: 'That needs the Manage Server permission.',
    serversOnly: 'I only play in servers that I have been invited to.',
    unknown: 'I no longer know that command or button. See `/guess help`.',
    storeDown: 'I could not reach my storage, so that may not have counted. Try again in a moment.',
    bug: 'Something went wrong on my side. Please try again.',
    quitWhich: 'Which game do you want to quit?',
    notInvited: (link: string): string =>
      `This server has my commands, but I am not a member of it. An admin can [invite me](<${link}>).`,
    moderatorsOnly: 'That needs the Timeout Members or the Manage Server permission.',
    startOne: 'To start a round of your own, press a button or use `/guess start normal`.',
    notOnYourself: 'You need the Manage Server permission to do that to yourself. Ask an admin.',
    moreFailed: (moves: number): string =>
      `I had a problem, so ${number(moves)} more may not have counted. Check your game with \`/guess status\`.`,
    quitElsewhere: 'To quit a duel or an invitation, go to its channel.',
    botsDoNotPlay: 'Bots do not play, so you do not need to block one.',
  },

  admin: {
    title: 'Settings',
    saved: 'Saved.',
    channels: (channels: string): string => `Games start in: ${channels}`,
    everywhere: 'every channel',
    timeZone: (zone: string): string => `Time zone: ${zone}`,
    language: (name: string): string => `Language: ${name}`,
    byLocale: (name: string): string => `${name}, from the server's settings`,
    automatic: "Follow the server's settings",
    allSet: 'I have all that I need in this channel.',
    lacks: 'In this channel I still need:',
    /** Each of these follows the name of its permission. */
    neededFor: {
      ViewChannel: ', to see typed guesses',
      SendMessages: ', to answer typed guesses',
      SendMessagesInThreads: ', to answer typed guesses in threads',
      EmbedLinks: ', to show game cards and boards',
      AttachFiles: ', to export the boards',
      Connect: ", to see typed guesses in a voice channel's chat",
    },
    noIntent: 'the **Message Content** intent, to read typed guesses. Ask whoever runs this bot to turn it on',
    matchStopped: "I stopped this channel's game. It does not count.",
    resetOne: (mode: string): string => `Empty the ${mode} boards? This cannot be undone.`,
    resetAll: 'Empty every board, with all ratings and streaks? This cannot be undone.',
    emptiedOne: (mode: string): string => `The ${mode} boards are empty.`,
    emptiedAll: 'Every board is empty.',
    exported: (rows: number): string =>
      count(rows, { one: 'Here are the boards (# row).', other: 'Here are the boards (# rows).' }),
    cannotAttach: 'I need the **Attach Files** permission in this channel to export the boards.',
    notAChannel: 'Pick a channel, not a category or a thread. Allowing a channel also allows its threads.',
    dayEnds: (when: string): string => `Today ends, and the next daily opens, on ${when}.`,
    resetDigest:
      "This also erases today's daily results and the server's streak, so the next digest will not show them.",
    off: {
      standing: 'Standing race: off',
      digest: 'Daily digest: off',
      champion: "Champion's role: off",
    },
    howTo: {
      channel: '`/guess-admin channel`',
      timezone: '`/guess-admin timezone`',
      language: '`/guess-admin language`',
      standing: '`/guess-admin standing-race`',
      digest: '`/guess-admin digest`',
      champion: '`/guess-admin champion`',
    },
  },

  /** Discord's own names for the permissions. */
  permissions: {
    ViewChannel: 'View Channel',
    SendMessages: 'Send Messages',
    SendMessagesInThreads: 'Send Messages in Threads',
    EmbedLinks: 'Embed Links',
    AttachFiles: 'Attach Files',
    Connect: 'Connect',
  },

  /** What can keep the bot from posting, besides a missing permission. */
  obstacles: {
    'time-out': 'A moderator has put me in a time-out. Remove it to let me post.',
    locked: 'That thread is locked. Unlock it, or use another channel.',
    'not-joined': 'I have not joined that private thread. Mention me there to add me.',
  },

  events: {
    standing: (channel: string, start: Range): string => `Standing race: ${channel}, ${range(start)}`,
    cannotPost: (channel: string): string => `I cannot post in ${channel}.`,
    notATextChannel: 'Pick a text channel, not a category, a forum or a thread.',
    digest: (channel: string): string => `Daily digest: ${channel}`,
    champion: (role: string, mode: string): string => `Role for last week's champion: ${role} (${mode})`,
    championOff: "The champion's role is turned off.",
    nameARole: "There is no champion's role yet, so choose a `role` too.",
    championUnannounced:
      'The digest is off, so nothing will announce the champion. Turn it on with `/guess-admin digest`.',
    changeChampion: 'To change this, use `/guess-admin champion` with a `role`, a `mode` or both.',
    giveMe: (permissions: string): string => `Give me ${permissions} there.`,
  },

  roles: {
    causes: { giveaway: 'Won a giveaway', champion: 'Champion of the week' },
    unfit: (role: string): string => `I cannot give ${role}.`,
    everyone: 'Everyone has it already.',
    managed: 'A bot or an integration manages it.',
    powerful: 'It can moderate, manage the server or ping everyone, in at least one channel. I never give such roles.',
    'bot-not-permitted': "I need the **Manage Roles** permission. Give it to my role in the server's settings.",
    'above-bot': "It is not below my top role. Drag mine above it in the server's settings.",
    'chooser-not-permitted': 'You need the **Manage Roles** permission to choose a role.',
    'above-chooser': 'It is not below your own top role.',
    deleted: 'The role has been deleted.',
    'member-left': 'They have left the server.',
    'needs-two-factor':
      'This server requires two-factor authentication. Whoever runs this bot must turn it on for their account.',
    rejected: 'Discord did not accept the change.',
    notGiven: (role: string, members: string): string => `I could not give ${role} to ${members}.`,
    notTaken: (role: string, members: string): string => `I could not take ${role} back from ${members}.`,
    giving: (role: string, members: string): string => `I am still trying to give ${role} to ${members}.`,
    taking: (role: string, members: string): string => `I am still trying to take ${role} back from ${members}.`,
    willRetry: 'I try again every hour for 30 days.',
    pickAnother: 'Pick another role.',
  },

  digest: {
    streak: (days: number): string => `Server streak: **${number(days)}** (days on which someone here won the daily)`,
    champions: "Last week's champions",
    crowned: (member: string, role: string): string => `${member} has earned ${role}!`,
  },

  done: {
    'round-stopped': (member: string): string => `I stopped ${member}'s round. It does not count.`,
    'invitation-stopped': (member: string): string => `I called off ${member}'s invitation.`,
    'member-removed': (member: string): string => `I removed ${member} from every board.`,
    'member-blocked': (member: string): string =>
      `${member} is blocked from every game. To take them off the boards too, use \`/guess-mod remove\`.`,
    'member-unblocked': (member: string): string => `${member} can play again.`,
    'member-erased': (member: string): string => `I erased ${member}'s data in this server.`,
    'nothing-to-erase': (member: string): string =>
      `I have no data to erase about ${member} in this server, so nothing changed.`,
  },

  log: {
    title: 'Log',
    empty: 'Nothing has been changed lately.',
    kept: 'The last 25 changes, newest first, each kept for 90 days',
    channelGone: 'Its channel was deleted, so nobody won.',
    wonBy: (members: string): string => `Won by ${members}`,
    cut: (shown: number, total: number): string => `Only the newest ${shown} of ${total} changes fit here`,
    blocked: (members: number): string => `Blocked members: **${number(members)}**`,
  },

  /** In the log, each of these follows the mention of whoever did it. */
  did: {
    allowed: (channel: string): string => `allowed games in ${channel}`,
    disallowed: (channel: string): string => `took ${channel} off the list of allowed channels`,
    timeZone: (zone: string): string => `set the time zone to ${zone}`,
    language: (name: string): string => `set the language to ${name}`,
    automaticLanguage: "set the language to follow the server's settings",
    giveaway: (channel: string): string => `started a giveaway in ${channel}`,
    roleGiveaway: (channel: string, role: string): string => `started a giveaway of the role ${role} in ${channel}`,
    'call-off': (channel: string): string => `called off the giveaway in ${channel}`,
    draw: (channel: string): string => `drew the giveaway in ${channel} early`,
    reopen: (channel: string): string => `reopened the giveaway in ${channel}`,
    stopGame: (channel: string): string => `stopped a game in ${channel}`,
    stopMember: (member: string): string => `stopped ${member}'s round or invitation`,
    resetOne: (mode: string): string => `emptied the ${mode} boards`,
    resetAll: 'emptied every board',
    standingOn: (channel: string): string => `turned on a standing race in ${channel}`,
    standingUpTo: (channel: string, max: number): string =>
      `turned on a standing race in ${channel}, with numbers up to ${number(max)}`,
    standingOff: (channel: string): string => `turned off the standing race in ${channel}`,
    digestOn: (channel: string): string => `turned on the daily digest in ${channel}`,
    digestOff: 'turned off the daily digest',
    championOn: (role: string, mode: string): string => `made ${role} the role for each week's champion in ${mode}`,
    championOff: "turned off the champion's role",
    remove: (member: string): string => `removed ${member} from every board`,
    block: (member: string): string => `blocked ${member}`,
    unblock: (member: string): string => `unblocked ${member}`,
    erase: (member: string): string => `erased ${member}'s data`,
  },

  forget: {
    question:
      'Erase your name, scores, stats and rating in this server? This cannot be undone. You will also give up any round or duel that you are playing.',
    done: "Done. I have erased your data in this server. Your id stays only in the moderators' records and in any open giveaway.",
    eraseQuestion: (member: string): string =>
      `Erase ${member}'s name, scores, stats, rating and open games in this server? This cannot be undone.`,
    kept: "You do not get used tries back, such as today's daily. I remember those for at most nine days, under a hash of your id and without your name.",
    entries: (channels: string): string => `You will also lose your giveaway guesses in ${channels}.`,
    roles: (roles: string): string => `You will also lose ${roles}.`,
  },

  help: {
    title: 'How to play',
    intro: 'Find my secret number. I tell you if a guess is too high or too low. Fewer guesses score more.',
    pointer: 'I run a number-guessing game. `/guess help` shows how to play.',
    games: [
      '`/guess start normal` play alone. Also try easy, hard, hell, oneshot, liar and custom',
      '`/guess daily` one try a day, to build a streak',
      '`/guess race` race everyone in the channel',
      '`/guess duel` challenge a friend',
    ].join('\n'),
    more: 'More: `/guess status` · `/guess quit` · `/stats` · `/guess forget` erases your data',
    timeout: (span: string): string =>
      `A round ends if you make no guess for ${span}. An unfinished daily waits for you until its day ends.`,
    moderators: 'For moderators: `/guess-mod giveaway`, `stop`, `block` and `log`',
    managers: 'For admins: start with `/guess-admin settings`. Host a giveaway with `/guess-admin giveaway`',
    privacy: (link: string): string => `Privacy policy: ${link}`,
    week: 'Each mode has a weekly board on `/highscores`, which adds up the scores of your first ten rounds that week. On Monday, the player with the highest total becomes champion, and a new week begins.',
    dailyWeek: "The daily's champion is whoever wins the most dailies that week. Fewer guesses break a tie.",
    howToType: 'Start a round with a button below, and then type your guesses in this channel.',
    howToPress:
      'Start a round with a button below. I cannot answer typed numbers here, so press **Guess** on its card or use `/guess number`.',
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
    custom: 'Choose the highest number yourself',
    daily: "Play today's round and keep your streak going",
    race: 'Race everyone in the channel to find one number',
    duel: 'Challenge a member to guess in turns',
    opponent: 'Who you want to challenge',
    max: 'The highest number that can be the secret',
    number: 'Make a guess',
    value: 'Your guess',
    quit: 'Give up',
    status: 'Show the games that you are playing',
    help: 'How to play',
    highscores: "Show this server's top five",
    mode: 'Which board',
    period: 'All time, this week, or past champions',
    stats: "Show your stats, or another member's",
    member: 'Which member',
    forget: 'Erase all that is stored about you in this server',
    admin: 'Set up and moderate the guessing game',
    settings: 'Show the settings, and any permission that is missing here',
    channel: 'Choose the channels where games can start',
    whichChannel: 'Which channel',
    allowed: 'Whether games may start there',
    timezone: 'Set the time zone in which days and weeks begin',
    zone: 'Such as Europe/Paris',
    language: 'Set the language of my messages',
    whichLanguage: 'Which language',
    stop: "End a member's round or invitation, or this channel's game, without a score",
    remove: 'Take a member off every board',
    reset: "Empty one mode's boards, or all of them",
    export: 'Get the boards as a CSV file',
    liar: '0–100 in 10 guesses, and one of the first six hints is a lie',
    mod: 'Moderate the guessing game, and host giveaways',
    block: 'Keep a member out of every game',
    unblock: 'Let a blocked member play again',
    erase: "Erase a member's data, even if they have left",
    log: 'Show who changed what lately',
    standingRace: 'Make a channel always have a race',
    enabled: 'On or off',
    giveaway: 'Give a prize to whoever guesses closest',
    prize: 'What the winner gets from you',
    guesses: 'How many guesses each member gets (default 3)',
    minutes: 'How many minutes it runs (default 60). A day is 1440, and a week is 10080',
    role: 'The role that the winner gets',
    digest: "Post each day's daily results, and the week's top three on Monday",
    champion: "Give a role to each week's champion. With no options, it shows the setting",
    giveawayMax: 'The highest number that can be the secret (default 1,000)',
    winners: 'How many members win (default 1)',
    requires: 'A role that members need in order to enter',
    blocked: 'List the members who are blocked',
  },
};

export type Text = typeof en;
