import { ComponentType } from 'discord.js';
import { allOf } from '../game/liar.ts';
import { type Miss, numbersIn, sizeOf } from '../game/range.ts';
import { missesOf } from '../game/round.ts';
import { winnableSecrets } from '../game/rules.ts';
import type { RoundEnded } from '../records/news.ts';
import { fingerprintOf } from '../steps/games/opening.ts';
import type { RoundSummary } from '../steps/games/summaries.ts';
import type { OutcomeOf } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { roundButtons } from './buttons.ts';
import { cardOf, howToGuess, startCard } from './card.ts';
import { customId } from './custom-id.ts';
import { candidateLines, liarRules } from './liar.ts';
import { ARROWS, atAndFromNow, dotted, lines } from './parts.ts';
import { roundMiss } from './round.ts';
import { roundEnd } from './round-end.ts';
import type { Audience, View } from './view.ts';

/** Discord allows a menu this many options. */
const MENU_SIZE = 25;

// A card's content has all that is needed to play, because members can turn embeds off. The embed has the rest.

export function roundCard(started: OutcomeOf<'round-started'>, audience: Audience): View {
  const { text, userId } = audience;
  const { round, dayEndsAt } = started;
  const { rules, range, left, misses, candidates } = round;
  const percentWinnable = Math.round((100 * winnableSecrets(rules)) / sizeOf(rules.range));
  const terms = lines(
    rules.lieAmong !== undefined && liarRules(rules.lieAmong, text),
    trailOf(misses, misses.length, text),
    !round.isPaused && howToGuess(audience),
    !round.isPaused && `-# ${text.card.howToQuit}`,
    percentWinnable < 100 && `-# ${text.card.odds(percentWinnable)}`,
    rules.endsOnStray && `-# ${text.card.strayEnds}`,
    dayEndsAt !== undefined && `-# ${text.daily.rules(atAndFromNow(dayEndsAt))} ${text.daily.streakRule}`,
  );
  return {
    to: userId,
    content: lines(
      text.round.playing,
      dotted(text.card.secretIn(range), text.round.left(left)),
      candidates && misses.length > 0 && candidateLines(candidates, text),
      round.isPaused && text.card.besideDuel,
      started.isBesideRace && text.card.besideRace,
      started.mustWin && text.daily.mustWin[started.mustWin],
      started.willNotCount && `-# ${text.card.willNotCount}`,
    ),
    card: startCard(rules.mode, terms, started, text),
    ...controlsOf(round, text),
  };
}

/** The card after a move that was made on it. */
export function playedCard(move: OutcomeOf<'round-miss'> | RoundEnded, audience: Audience): View {
  const { text } = audience;
  const { mode, guessLimit } = move.round.rules;
  if (move.kind === 'round-ended') {
    const { round, lastMiss } = move;
    const earlier = round.used - Number(round.ending === 'won' || lastMiss !== undefined);
    const trail = lines(trailOf(missesOf(round), earlier, text));
    return { ...roundEnd(move, audience), card: cardOf(mode, trail, fingerprintOf(round), text) };
  }
  const { round, fingerprint } = move;
  const trail = lines(trailOf(round.misses, guessLimit - round.left - 1, text));
  return { ...roundMiss(move, audience), card: cardOf(mode, trail, fingerprint, text), ...controlsOf(round, text) };
}

/** Lists the first `count` misses with their arrows. A very long round keeps only some of them. */
function trailOf(misses: readonly Miss[], count: number, text: Text): string | false {
  const marks = misses.slice(0, count).map(({ guess, verdict }) => `${text.number(guess)}\u00a0${ARROWS[verdict]}`);
  return count > 0 && [...marks, ...(count > misses.length ? ['…'] : [])].join(' \u00a0');
}

function controlsOf({ id, range, candidates }: RoundSummary, text: Text): Pick<View, 'buttons' | 'menu'> {
  const buttons = roundButtons(id, text);
  const numbers = candidates ? allOf(candidates) : sizeOf(range) <= MENU_SIZE && numbersIn(range);
  if (!numbers || numbers.length > MENU_SIZE) return { buttons };
  const options = numbers.map((value) => ({ label: text.number(value), value: String(value) }));
  const menu = { custom_id: customId('pick', [id]), placeholder: text.card.pick, options };
  return { buttons, menu: { type: ComponentType.StringSelect, ...menu } };
}
