// A move changes the game that it meant and no other, nothing ends without a cause, and no secret gets out.

import { isGuess } from '../model/meaning.ts';
import { N, rangesIn, says, timesSaid } from '../reading.ts';
import { holds, isPlayerOf, rangeFor, secretFor } from '../saved.ts';
import { DAY, MINUTE, ROUND_TIMEOUT_MS } from '../stage.ts';
import { answerTo, isCalm, must, mustEqual, partsToMover } from './breach.ts';

const FULL_TIME_MS = { round: ROUND_TIMEOUT_MS, race: ROUND_TIMEOUT_MS, duel: MINUTE, invitation: 2 * MINUTE };

export function movesLandInTheirGame({ meant, verdict, played, ended }) {
  const stray = played.find((game) => game !== meant);
  must(!stray, 'a move changed a game that it did not mean', stray?.key);
  const end = ended.find(({ game }) => game === meant);
  if (verdict === 'hit') must(end, 'a hit did not win', meant.key);
  if (verdict === 'miss') must(end || played.length > 0, 'a guess was lost', meant.key);
  if (verdict === 'quit') must(end, 'a game could not be given up', meant.key);
  if (verdict === 'free') must(played.length === 0 && !end, 'a free guess was spent', meant.key);
}

export function answersAreOfTheirGame(story, _model, stage) {
  const { act, meant, played, later } = story;
  if (!played.includes(meant) || act.isReplyLost || meant.kind === 'giveaway' || meant.rules?.lieAmong) return;
  if (act.way === 'typed' && !isCalm(stage, act.channel)) return;
  // Earlier misses that waited for the channel are posted above a typed one's answer.
  const newestMiss = partsToMover(story).findLast((part) => rangesIn(part).length > 0) ?? '';
  const answer = act.way === 'typed' ? newestMiss : answerTo(story);
  const [range] = rangesIn(answer);
  const { low, high } = rangeFor(later(meant), act.member);
  must(range?.low === low && range.high === high, "a miss did not show its game's range", answerTo(story));
  const name = (t) => `${t.modes[meant.rules?.mode ?? meant.kind]} · `;
  mustEqual(says(answer, name), story.isNamed, 'a miss named its game, or not, wrongly');
  must(holds(range, secretFor(meant, act.member)), 'a miss ruled the secret out');
}

export function challengingBackAccepts({ act, before, begun }) {
  if (!['duel', 'rematch'].includes(act?.name)) return;
  const rival = act.options.opponent ?? (act.args.includes(act.member) && act.args.find((name) => name !== act.member));
  const isInvited = before.games.some(
    ({ kind, players }) => kind === 'invitation' && players.join() === `${rival},${act.member}`,
  );
  mustEqual(
    begun.some(({ kind }) => kind === 'duel'),
    isInvited,
    "a challenge of one's challenger did not begin the duel",
  );
}

export function lateNumbersAreToldWhy(story, _model, stage) {
  const { act, lateNote, isInGracePeriod } = story;
  if (!act || !isGuess(act) || act.isReplyLost || (act.way === 'typed' && !isCalm(stage, act.channel))) return;
  const why = isInGracePeriod
    ? (t) => t.round.spared
    : { 'timed out': (t) => t.round.timedOut, aside: (t) => t.daily.aside }[lateNote];
  must(!why || says(answerTo(story), why), 'a late number was not told why it did not count', answerTo(story));
}

export function nobodyWithAGameIsToldOfNone(story) {
  const { act, after } = story;
  if (!act || !after.games.some((game) => isPlayerOf(game, act.member)) || act.way === 'typed') return;
  must(!says(answerTo(story), (t) => t.refusals['no-round']), 'a member with a game was told that they have none');
}

export function nothingEndsEarly({ ended, pauseDaily, now, deletedChannel }, model) {
  const idle = [...ended.filter(({ cause }) => cause === 'time').map(({ game }) => game), ...pauseDaily];
  for (const game of idle.filter(({ channel }) => channel !== deletedChannel)) {
    const { beganAt, playedAt, isStanding, isDrawnEarly, restoredAt } = model.notes.get(game.key);
    let hasHadItsTime = !isStanding && now >= Math.max(playedAt, model.startedAt) + FULL_TIME_MS[game.kind];
    if (game.isAside) hasHadItsTime = !model.isTodays(game);
    if (game.kind === 'giveaway')
      hasHadItsTime = restoredAt ? now >= restoredAt + 7 * DAY : isDrawnEarly || now >= beganAt + game.durationMs;
    if (game.isPaused) hasHadItsTime = now >= playedAt + 10 * MINUTE;
    must(hasHadItsTime, 'a game ended early or without a cause', game.key);
  }
}

export function stopAsksWhereThereAreEntrants({ act, ended }, { giveaways }) {
  const voided = ended.find(({ game, cause }) => cause === 'stopped' && giveaways.entrantsOf(game).length > 0);
  must(!voided || act.name === 'call-off', 'a giveaway with entrants was stopped unasked');
}

export function aPassedDeadlineIsNotVoided({ ended, now }) {
  const voided = ended.find(({ game, cause }) => game.kind === 'giveaway' && cause === 'stopped' && game.dueAt <= now);
  must(!voided, 'a giveaway was stopped after its deadline');
}

export function nothingSticks({ after, now, isTick }, model, stage) {
  if (!isTick) return;
  const stuck = after.records.find(({ data }) => data.dueAt <= now && data.dueAt > 0);
  must(!stuck, 'a deadline stuck', stuck?.text);
  const notice = after.all('notice').find(({ data }) => isCalm(stage, data.channelId));
  must(!notice, 'a notice stuck', notice?.text);
  const stale = after.games.find((game) => game.isAside && !model.isTodays(game));
  must(!stale, 'a daily that was put aside outlived its day', stale?.key);
}

export function secretsAreKept({ shown, after, ended }) {
  for (const { text, file = '', buttons, isPublic, results } of shown) {
    const everything = text + file + JSON.stringify(buttons);
    must(!after.games.some(({ salt }) => salt && everything.includes(salt)), "an open game's salt was shown", text);
    const reveals = timesSaid(text, (t) => t.round.reveal(N));
    const explained = results.length + timesSaid(text, (t) => t.round.timedOut) + (isPublic ? 0 : ended.length);
    must(reveals <= explained, 'a number was revealed, and no game had ended', text);
  }
}

export function rangesHoldASecret({ shown, before, after }, model) {
  // A message that was on its way may tell of a game that has ended since.
  const lately = [...model.owed, ...shown.flatMap(({ results }) => results)].map(({ game }) => game);
  const games = [...before.games, ...after.games, ...lately, ...model.openWhileSlow];
  const secrets = games.flatMap((game) => game.secrets ?? game.secret ?? []);
  for (const { text } of shown) {
    must(
      rangesIn(text).every((range) => secrets.some((secret) => holds(range, secret))),
      'a range holds no secret',
      text,
    );
  }
}
