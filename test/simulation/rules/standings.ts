// All that the bot says of who won agrees with the results.

import { BOARDS } from '../model/boards.ts';
import { N, numbersIn, rowsIn, says } from '../reading.ts';
import { DAY, MEMBERS, ROLES } from '../stage.ts';
import { answerTo, isCalm, must, mustEqual } from './breach.ts';

const WINS = [(t) => t.race.won, ...['hit', 'quit', 'silence'].map((by) => (t) => t.duel.won[by]('|').split('|')[0])];

const winnerIn = (part) => MEMBERS.find((member) => WINS.some((wins) => says(part, (t) => `@${member} ${wins(t)}`)));

export function resultsAreTrue({ shown }) {
  for (const { game, part, score, streak, winner } of shown.flatMap(({ results }) => results)) {
    if (game.kind !== 'round' && game.kind !== 'giveaway') mustEqual(winnerIn(part), winner, 'the wrong member won');
    if (game.kind === 'round')
      mustEqual(
        numbersIn(part, (t) => t.round.score(N)),
        [score],
        'a score is wrong',
      );
    if (game.isDaily)
      mustEqual(
        numbersIn(part, (t) => t.daily.streak(N)),
        [streak],
        'a streak is wrong',
      );
  }
}

export function giveawaysNameTheirEntrants(story, { giveaways }) {
  const { act, shown, after } = story;
  const entrantsIn = (text) => numbersIn(text, (t) => t.giveaway.entrants(N));
  for (const { game, part, winners = [], runnersUp = [], entrants } of shown.flatMap(({ results }) => results)) {
    if (game.kind !== 'giveaway') continue;
    const winnerLines = part.split('\n').filter((line) => says(line, (t) => t.giveaway.won));
    mustEqual(
      winnerLines.map((line) => /\w+/.exec(line)[0]),
      winners,
      'the wrong members won a giveaway',
    );
    mustEqual(part.match(/(?<=^`#\d+` @)\w+/gm) ?? [], runnersUp, 'the runners-up are wrong');
    mustEqual(entrantsIn(part), entrants ? [entrants] : [], 'the entrants were miscounted');
  }
  const hosted = act?.name === 'status' && after.matchIn(act.channel);
  const [counted] = hosted?.hostId && hosted.hostId === act.member ? entrantsIn(answerTo(story)) : [];
  if (counted !== undefined) mustEqual(counted, giveaways.entrantsOf(hosted).length, 'the entrants were miscounted');
}

export function theExportAgrees({ shown }, model) {
  for (const { file } of shown.filter((message) => message.file)) {
    const rows = file
      .trim()
      .split('\r\n')
      .slice(1)
      .map((line) => line.split(','));
    for (const board of BOARDS) {
      const own = rows.filter(([mode, period]) => board === (period === 'week' ? `${mode} week` : mode));
      mustEqual(
        own.map((row) => `${row[3]} ${row[5]}`),
        model.boards.rows(board, model.dayFor),
        `the ${board} board is wrong`,
      );
    }
  }
}

export function highScoresAgree(story, model) {
  const { act } = story;
  if (act?.name !== 'highscores' || !act.options.mode || act.isReplyLost) return;
  const { mode, period } = act.options;
  const board = period === 'week' ? `${mode} week` : mode;
  if (!BOARDS.includes(board)) return;
  const answer = answerTo(story);
  const lists = BOARDS.filter((name) => name === board || (!period && name === `${mode} week`));
  mustEqual(
    rowsIn(answer),
    lists.flatMap((name) => model.boards.rows(name, model.dayFor).slice(0, 5)),
    'the high scores are wrong',
  );
  const named = MEMBERS.find((name) => says(answer, (t) => t.board.champion(name)));
  if (period === 'week') mustEqual(named, model.boards.champions.get(mode), 'the wrong champion is named');
}

export function statsAgree(story, { boards, dayFor }) {
  const { act } = story;
  if (act?.name !== 'stats' || act.isReplyLost) return;
  const { member } = act.options;
  const { played = 0, won = 0 } = boards.stats.get(member) ?? {};
  const sentences = [(t) => t.stats.played(N), (t) => t.stats.won(N), (t) => t.daily.streak(N)];
  const found = sentences.flatMap((sentence) => numbersIn(answerTo(story), sentence));
  mustEqual(found, [played, won, boards.streakOf(member, dayFor(member))], 'the stats are wrong');
}

const DIGEST = /^(?:📅 \*\*[^*]* · .*|🏆 \*\*.*\*\*$)(?:\n(?!@|-#|\*\*\p{Emoji_Presentation}|⚔️).*)*/mu;

export function digestsAgree({ shown, isTick, after }, { digests }, stage) {
  for (const { text } of shown.filter(({ replyTo }) => !replyTo)) {
    const [digest] = DIGEST.exec(text) ?? [];
    if (!digest) continue;
    const { owed } = digests;
    must(owed, 'a digest came that was not due', digest);
    digests.owed = undefined;
    mustEqual(
      digest.match(new RegExp(`\\b(${MEMBERS.join('|')})\\b`, 'g')) ?? [],
      owed.names,
      'a digest names the wrong members',
    );
    if (owed.played === 0) continue;
    must(
      says(digest, (t) => t.date(new Date(owed.day * DAY))),
      'a digest is of the wrong day',
      digest,
    );
    mustEqual(
      numbersIn(digest, (t) => t.stats.played(N)),
      [owed.played],
      'a digest miscounts the players',
    );
    mustEqual(
      numbersIn(digest, (t) => t.digest.streak(N)),
      [owed.streak],
      "the server's streak is wrong",
    );
  }
  must(!isTick || !digests.owed || !isCalm(stage, after.settings.digestChannelId), 'a day has no digest');
}

export function theChampionHasTheRole({ after, isTick }, model, stage) {
  const { champion } = after.settings;
  const { week } = model.calendar;
  if (!isTick || after.all('grant').length > 0) return;
  for (const role of ROLES) {
    for (const member of MEMBERS) {
      const key = `${member} ${role}`;
      if (model.lostRoles.get(key) === week) continue;
      const isChampion = champion?.roleId === role && model.boards.champions.get(champion.mode) === member;
      const hasRole = stage.named.get(member).roles?.includes(stage.named.get(role)) ?? false;
      if (isChampion || !model.prizeRoles.has(key))
        mustEqual(hasRole, isChampion, `the champion's role does not follow the board`);
    }
  }
}

export function noRoleIsBothCrownAndPrize({ after: { settings, games } }) {
  must(!games.some(({ roleId }) => roleId && roleId === settings.champion?.roleId), "a prize is the champion's role");
}
