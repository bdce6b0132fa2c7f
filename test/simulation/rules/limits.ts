// One daily a day, ten counted rounds a week, three rated duels, a giveaway's count of guesses, and one calendar.

import { N, numbersIn, says } from '../reading.ts';
import { isPlayerOf } from '../saved.ts';
import { SECOND } from '../stage.ts';
import { answerTo, must, mustEqual } from './breach.ts';

export function oneDailyADay(story, model) {
  const { act, begun, before } = story;
  for (const { owner } of begun.filter(({ isDaily }) => isDaily)) {
    must(model.dailies.get(`${model.calendar.today} ${owner}`) === 1, 'a member got a second daily', owner);
  }
  if (act?.name !== 'daily' || act.isReplyLost || before.has('block', act.member) || before.roundOf(act.member)) return;
  must(
    model.hasHadDaily(act.member) || !model.mayStartIn(act.channel),
    'a member was refused their daily',
    answerTo(story),
  );
}

export function theDateIsTheServers({ begun }, { calendar }) {
  for (const { dailyOf: day } of begun.filter(({ isDaily }) => isDaily)) {
    must(day >= calendar.today, 'the date went back');
    must(day === calendar.today, 'a day was cut short');
  }
}

export function theNextDailyIsStatedTruly(story, { calendar }) {
  if (!['daily', 'timezone'].includes(story.act?.name)) return;
  const [, seconds] = /<t:(\d+):f>/.exec(answerTo(story)) ?? [];
  if (seconds) mustEqual(seconds * SECOND, calendar.dayEndsAt, 'a wrong time was stated for the next daily');
}

export function resultsKeepToTheLimits({ shown }) {
  for (const { game, part, week, isRated } of shown.flatMap(({ results }) => results)) {
    if (game.kind === 'round') {
      mustEqual(
        numbersIn(part, (t) => t.round.week(N, N, 10)),
        week ?? [],
        'a round was miscounted for the week',
      );
    }
    if (isRated !== undefined)
      mustEqual(!says(part, (t) => t.duel.unrated), isRated, 'a duel was wrongly rated or not');
  }
}

export function duelsKeepToTheLimits({ begun, now, shown }, model) {
  for (const { kind, key, players } of begun) {
    if (kind === 'invitation') must(now >= (model.waitsToInvite.get(players[0]) ?? 0), 'an invitation came too soon');
    const card = kind === 'duel' && shown.find(({ text, replyTo }) => replyTo && says(text, (t) => t.duel.rules));
    if (card)
      mustEqual(!says(card.text, (t) => t.duel.unrated), model.notes.get(key).isRated, 'a card misstates the stakes');
  }
}

export function entriesAreCounted({ after }, { giveaways }) {
  for (const game of after.games.filter(({ kind }) => kind === 'giveaway')) {
    for (const [member, { used }] of Object.entries(game.entries)) {
      mustEqual(used, giveaways.usedBy(game, member), "a giveaway's guesses were miscounted");
    }
  }
}

export function noModeratorLiftsTheirOwnBlock({ act, before, after }) {
  if (act?.member === 'mod')
    mustEqual(after.has('block', 'mod'), before.has('block', 'mod'), 'a moderator changed their own block');
}

export function theBlockedAreInNoGame({ after }) {
  for (const { id } of after.all('block')) {
    const game = after.games.find((open) => isPlayerOf(open, id) || open.players?.includes(id));
    must(!game, 'a blocked member is in a game', game?.key);
  }
}
