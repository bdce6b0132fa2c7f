// Every button on a new message works, merging loses none, and an old one says that its game is over.

import { createHash } from 'node:crypto';
import { OF_A_GAME } from '../model/meaning.ts';
import { says } from '../reading.ts';
import { answerTo, must, mustEqual } from './breach.ts';

function fingerprintOf({ secret, secrets, lieAt, salt }) {
  const hidden = [secrets ?? secret, lieAt ?? [], salt].flat().join(':');
  return createHash('sha256').update(hidden).digest('hex').slice(0, 16);
}

function buttonsAfter({ game, winner, hasGuessed }) {
  if (game.kind === 'round')
    return [
      hasGuessed && [`recap:${game.id}`, 'recap'],
      !game.isDaily && [`again:${game.rules.mode}:${game.rules.range.high}`, 'again'],
    ];
  if (game.kind === 'duel' && winner) return [[`rematch:${winner}:${game.players.find((name) => name !== winner)}`]];
  return [];
}

export function noButtonIsLost(story) {
  for (const { text, buttons, results } of story.shown) {
    must(new Set(buttons.map(({ label }) => label)).size === buttons.length, 'two buttons read alike', text);
    const cards = story.after.games.filter((game) => game.salt && text.includes(fingerprintOf(game)));
    // Each is a list of the ids that would do. Solo rounds may share a button that names none of them.
    const needed = [
      ...cards.map(({ id, owner }) => (owner ? [`guess:${id}`, 'guess'] : [`guess:${id}`])),
      ...results.flatMap(buttonsAfter).filter(Boolean),
    ];
    for (const ids of needed)
      must(
        buttons.some(({ id }) => ids.includes(id)),
        'a message lost a button',
        `${ids[0]} on ${text}`,
      );
  }
}

export function newButtonsAreOfOpenGames({ shown, before, after }, model) {
  const open = [...before.games, ...after.games, ...model.openWhileSlow].map(({ id }) => id);
  for (const { id } of shown.flatMap(({ buttons }) => buttons)) {
    const [name, gameId] = id.split(':');
    must(!OF_A_GAME.includes(name) || !gameId || open.includes(gameId), 'a new button is of no open game', id);
  }
}

const OVER = [(t) => t.refusals['game-over'], (t) => t.refusals['invitation-gone'], (t) => t.round.timedOut];
const NOT_THEIRS = [(t) => t.refusals['not-your-round'], (t) => t.refusals['no-round']];

export function buttonsWork(story, model) {
  const { act, meant, before, shown, begun } = story;
  if (act?.way !== 'button' || act.isReplyLost || before.has('block', act.member)) return;
  const { name, args, member, channel } = act;
  const answer = answerTo(story);
  const saysOneOf = (sentences) => sentences.some((sentence) => says(answer, sentence));
  if (meant) must(!saysOneOf([...OVER, ...NOT_THEIRS]), 'a button did not work for its owner', answer);
  if (meant && name === 'guess' && (meant.kind !== 'giveaway' || model.mayEnter(meant, act)))
    must(
      shown.some(({ isForm }) => isForm),
      'a Guess button opened no form',
      answer,
    );
  if (OF_A_GAME.includes(name) && args[0] && !before.games.some(({ id }) => id === args[0])) {
    must(saysOneOf(OVER), 'an old button did not say that its game is over', answer);
  }
  const isFreeToStart = model.mayStartIn(channel) && !before.roundOf(member);
  if (['again', 'start'].includes(name) && args[0] && isFreeToStart)
    must(begun.length === 1, 'a button started no round', answer);
}

export function aTapStartsAGame(story, model) {
  const { act, shown } = story;
  if (act?.name !== 'help' || act.isReplyLost) return;
  const ids = shown.filter(({ replyTo }) => replyTo === act.id).flatMap(({ buttons }) => buttons.map(({ id }) => id));
  mustEqual(
    ids,
    model.mayStartIn(act.channel) ? ['start:normal', 'daily', 'start:liar'] : [],
    'help has the wrong buttons',
  );
}

export function recapsAreOfTheLastRound(story, model) {
  const { act } = story;
  if (act?.name !== 'recap' || act.isReplyLost) return;
  const last = model.lastRounds.get(act.member);
  const isDue = last?.hasGuessed && (act.args[0] ?? last.id) === last.id;
  const salt = /`([\da-f]{32})`/.exec(answerTo(story))?.[1];
  mustEqual(salt, isDue ? last.salt : undefined, 'a recap was not of the last round');
}
