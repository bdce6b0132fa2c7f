// Compares a message with what the model expects. It must say every expected sentence, and state no other fact.

import { isDeepStrictEqual } from 'node:util';
import { LANGUAGES } from '../../../src/text/index.ts';
import { ANY, N, partsOf, patternOf, rowsIn } from '../reading.ts';
import { must } from './breach.ts';

const [ENGLISH] = LANGUAGES;

/** The model takes its sentences from the bot's languages. This list keeps a swap of two sentences from passing. */
const FIXED_PHRASES = [
  [(t) => t.round.miss(1, 'high'), 'too high'],
  [(t) => t.round.miss(1, 'low'), 'too low'],
  [(t) => t.round.left(4), '4 guesses left'],
  [(t) => t.round.left(1), '1 guess left'],
  [(t) => t.round.won(9, 7), 'correct'],
  [(t) => t.round.score(25), 'Score: 25'],
  [(t) => t.round.reveal(42), 'The number was 42'],
  [(t) => t.round.revealLess(16, 2), '2 less than'],
  [(t) => t.round.revealHigher(15, 4), '4 higher than'],
  [(t) => t.range({ low: 0, high: 49 }), '0–49'],
  [(t) => t.daily.streak(3), 'Streak: 3'],
  [(t) => t.daily.mustWin.next, 'to keep your streak'],
  [(t) => t.liar.lie(3), 'Hint 3 was the lie'],
  [(t) => t.round.notTaken, 'paused'],
  [(t) => t.buttons.continue, 'Continue my round'],
  [(t) => t.race.won, 'wins the race'],
  [(t) => t.duel.won.hit('@bob'), 'wins the duel'],
  [(t) => t.giveaway.won, 'wins the giveaway'],
  [(t) => t.giveaway.entered(5), 'is entered'],
  [(t) => t.giveaway.drawnEarly, 'drawn early'],
];

export function checkFixedPhrases() {
  for (const [sentence, phrase] of FIXED_PHRASES) {
    must(sentence(ENGLISH).replaceAll('**', '').includes(phrase), 'a fixed phrase has changed', phrase);
  }
}

/** Sentences that state a fact about a game. A message may hold one only if the model expects it there. */
const FACTS = new RegExp(
  `\\*\\*[\\d.,]+–[\\d.,]+\\*\\*|[\\da-f]{16}(?!\\d)(?<!\\d{17})|${patternOf(
    (t) => [t.round.miss(N, 'high'), t.round.miss(N, 'low'), t.round.left(N), t.round.left(1), t.round.reveal(N)],
    (t) => [t.round.score(N), t.round.place(N, ANY), t.round.week(N, N, 10), ...Object.values(t.round.notCounted)],
    (t) => [
      t.round.timedOut,
      t.round.paused,
      t.round.notTaken,
      t.card.besideDuel,
      t.card.besideRace,
      t.card.willNotCount,
      t.daily.streak(N),
      t.liar.lie(N),
      t.liar.noLie,
      t.daily.idle,
    ],
    (t) => [t.race.won, t.race.uncontested, t.duel.turn(ANY), t.duel.unrated, t.duel.ratings(ANY)],
    (t) => [
      t.giveaway.won,
      t.giveaway.drawnEarly,
      t.giveaway.entered(N),
      t.giveaway.entrants(N),
      t.giveaway.yourGuesses(ANY),
    ],
    (t) => [
      t.board.champion(ANY),
      t.board.role(ANY, ANY),
      t.notes.bug,
      t.notes.storeDown,
      ...Object.values(t.refusals),
    ],
    (t) => [
      ...Object.values(t.daily.mustWin),
      t.daily.unplayed,
      t.daily.next(ANY),
      t.round.weekRound(N, 10),
      ...Object.values(t.calledOff),
    ],
  )}`,
);

/** "2 guesses left" must not be found in "12 guesses left". */
function holds(text, words) {
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + 1)) {
    if (!/^\d\d/.test(text.charAt(at - 1) + words[0])) return true;
  }
  return false;
}

/** `says` may nest lists, and have false in the place of a sentence that does not apply. */
export const wordsOf = ({ says }, language) => [says(language)].flat(Infinity).filter(Boolean);

/** Returns how a text differs from what is expected in one language, or nothing if it agrees. */
export function differenceIn(text, expected, language) {
  const words = wordsOf(expected, language);
  const missing = words.find((sentence) => !holds(text, sentence));
  if (missing) return `it lacks "${missing}"`;
  const rest = words.sort((a, b) => b.length - a.length).reduce((left, said) => left.replaceAll(said, '…'), text);
  const [extra] = (!expected.isFreeForm && FACTS.exec(rest)) || [];
  if (extra) return `it should not say "${extra}"`;
  const rows = expected.rows ?? [];
  return isDeepStrictEqual(rowsIn(text), rows) ? undefined : `its rows should be ${JSON.stringify(rows)}`;
}

/** A channel message may have been worded before a change of language. */
export const agreesWith = (text, expected) => LANGUAGES.some((language) => !differenceIn(text, expected, language));

/** In a message to several members, a solo round's button leaves out the round's id. */
export function checkButtons({ buttons, text }, expectations) {
  must(new Set(buttons.map(({ label }) => label)).size === buttons.length, 'two buttons read alike', text);
  const has = (wanted) => buttons.some(({ id }) => id === wanted);
  for (const { buttons: needed = [], hasSoloButtons } of expectations) {
    for (const id of needed.filter(Boolean)) {
      const isShared = hasSoloButtons && partsOf(text).length > 1 && has(id.split(':')[0]);
      must(has(id) || isShared, 'a message lacks a button', `${id} on ${text}`);
    }
  }
}
