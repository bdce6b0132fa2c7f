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
import { ARROWS, atAndFromNow, lines } from './parts.ts';
import { roundMiss } from './round.ts';
import { roundEnd } from './round-end.ts';
import type { Audience, View } from './view.ts';

/** Discord allows a menu this many options. */
const MENU_SIZE = 25;
/** With this many guesses left, the card plays down the exact count. */
const PLENTY = 100;

export function roundCard(started: OutcomeOf<'round-started'>, audience: Audience): View {
  const { text, userId } = audience;
  const { round } = started;
  const { rules, left, misses, candidates } = round;
  const winnable = winnableSecrets(rules);
  const size = sizeOf(rules.range);
  const terms = lines(
    text.card.secretIn(round.range),
    rules.lieAmong !== undefined && liarRules(rules.lieAmong, text),
    trailOf(misses, misses.length, text),
    candidates && misses.length > 0 && candidateLines(candidates, text),
    left < PLENTY ? `**${text.round.left(left)}**` : lines(text.card.plenty, `-# ${text.round.left(left)}`),
    winnable < size && `-# ${text.card.odds(winnable, size, Math.round((100 * winnable) / size))}`,
    rules.endsOnStray && `-# ${text.card.strayEnds}`,
    started.dayEndsAt !== undefined && `-# ${text.daily.rules(atAndFromNow(started.dayEndsAt))}`,
  );
  return {
    to: userId,
    content: text.round.playing,
    card: startCard(
      rules.mode,
      lines(terms, started.isBehindDuel ? text.card.behindDuel : howToGuess(audience)),
      started,
      text,
    ),
    ...controlsOf(round, text),
  };
}

/** The card after a move that was made on it. */
export function playedCard(move: OutcomeOf<'round-miss'> | RoundEnded, audience: Audience): View {
  const { text, userId } = audience;
  const { mode } = move.round.rules;
  if (move.kind === 'round-ended') {
    const { round, lastMiss } = move;
    const { content, buttons } = roundEnd(move, audience);
    const earlier = round.used - Number(round.ending === 'won' || lastMiss !== undefined);
    const body = lines(trailOf(missesOf(round), earlier, text), content);
    return { to: userId, content: text.round.played, card: cardOf(mode, body, fingerprintOf(round), text), buttons };
  }
  const { round, fingerprint } = move;
  const { content } = roundMiss(move, audience);
  const body = lines(trailOf(round.misses, round.rules.guessLimit - round.left - 1, text), content);
  return {
    to: userId,
    content: text.round.playing,
    card: cardOf(mode, body, fingerprint, text),
    ...controlsOf(round, text),
  };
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
