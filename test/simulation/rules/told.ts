// Every interaction is answered once, every saved move is shown, and every result is told once.

import { N, says } from '../reading.ts';
import { answerTo, isCalm, must, mustEqual } from './breach.ts';

export function answeredOnce(story) {
  const { act, shown, complaints } = story;
  must(complaints.length === 0, 'an error was met', complaints[0]);
  const isError = ({ text }) => says(text, (t) => t.notes.bug) || says(text, (t) => t.notes.unknown);
  must(!shown.some(isError), 'a member was told of an error');
  if (!act || act.way === 'typed' || act.isReplyLost) return;
  mustEqual(
    shown.filter(({ replyTo, isFollowUp }) => replyTo === act.id && !isFollowUp).length,
    1,
    'an interaction was not answered once',
  );
}

export function savedMovesAreShown(story, _model, stage) {
  const { act, shown, begun, played, takenUp, later } = story;
  if (!act || (act.way !== 'typed' && !act.isReplyLost)) return;
  for (const game of [...begun, ...played, ...takenUp].map(later)) {
    if (!isCalm(stage, game.channel) || !act.couldPost || (game.kind === 'giveaway' && !begun.includes(game))) continue;
    const told = shown
      .filter(({ isPublic, channel }) => isPublic && channel === game.channel)
      .map(({ text }) => text)
      .join('\n');
    must(told.includes(`@${act.member}`), 'a saved move was not shown', game.key);
  }
}

export function challengersArePinged({ begun, shown, act }, _model, stage) {
  for (const { players, channel } of begun.filter(({ kind }) => kind === 'duel')) {
    const isPinged = shown.some(({ pings, isEdit }) => !isEdit && pings.includes(players[0]));
    const mayWait = !isCalm(stage, channel) && (act.isReplyLost || act.channel !== channel);
    must(isPinged || mayWait, 'a challenger was not told that the duel has begun');
  }
}

export function giveawayGuessesAreSealed(story, _model, stage) {
  const { act, meant, verdict, shown, isNotEntered } = story;
  const entered = (t) => t.giveaway.entered(N);
  const isShown = ({ text, isPublic }) =>
    isPublic && (says(text, entered) || says(text, (t) => t.giveaway.yourGuesses('')));
  must(!shown.some(isShown), 'a giveaway guess was shown in public');
  if (!act || act.isReplyLost) return;
  const answer = answerTo(story);
  mustEqual(
    says(answer, entered),
    meant?.kind === 'giveaway' && verdict === 'miss',
    'a guess was wrongly entered or not',
  );
  if (isNotEntered && act.way === 'command' && isCalm(stage, act.channel)) {
    must(
      says(answer, (t) => t.giveaway.buttonOnly) || says(answer, (t) => t.giveaway.late),
      'a number was not told of the button',
    );
  }
}

const isRoundResult = (part) => says(part, (t) => t.round.score(N));
const ENDS_OF_INVITATIONS = ['lapsed', 'declined', 'withdrawn', 'stopped'];

/** The results in a public message, each as a test of whether an owed one is it. */
function resultsIn({ text, parts }) {
  const rounds = parts
    .filter(isRoundResult)
    .map((part) => ({ part, is: ({ owner }) => part.startsWith(`@${owner} `) }));
  const salted = text.split(/(?<=`[\da-f]{32}`)/).filter((part) => /`[\da-f]{32}`/.test(part));
  const matches = salted.map((part) => ({ part, is: ({ salt }) => salt && part.includes(salt) }));
  const invitations = text
    .split('\n')
    .filter((line) => ENDS_OF_INVITATIONS.some((why) => says(line, (t) => t.calledOff[why])) && !line.includes('**'))
    .map((part) => ({ part, is: ({ kind }) => kind === 'invitation' }));
  return [...rounds, ...matches, ...invitations];
}

/** It leaves each message's results on it, for the rules that follow. */
export function resultsAreToldOnce({ shown, isTick }, model, stage) {
  for (const message of shown) {
    message.results = (message.isPublic ? resultsIn(message) : []).map(({ part, is }) => {
      // A reply may pass older results that wait for the channel.
      const result = model.owed[message.replyTo ? 'findLast' : 'find'](
        ({ game }) => game.channel === message.channel && is(game),
      );
      must(result, 'a result was told twice, or of a game that is not over', part);
      model.owed = model.owed.filter((other) => other !== result);
      return { ...result, part };
    });
  }
  const untold = isTick && model.owed.find(({ game, isDropped }) => !isDropped && isCalm(stage, game.channel));
  must(!untold, 'a result was not told', untold?.game?.key);
}
