import { dateOf, dayOf, type Moment } from '../../game/calendar.ts';
import { sizeOf } from '../../game/range.ts';
import { type Rules, winnableSecrets } from '../../game/rules.ts';
import type { OutcomeOf, RoundEnded } from '../../steps/outcomes.ts';
import type { RoundSummary } from '../../steps/summaries.ts';
import type { Text } from '../../text/index.ts';
import { placeTaken } from './board.ts';
import { startCard } from './card.ts';
import { ARROWS, boldRange, dotted, lines, numberLine, playButtons, verdictLine } from './parts.ts';
import type { Audience, Button, View } from './view.ts';

export function roundCard(started: OutcomeOf<'round-started'>, audience: Audience): View {
  const { text, userId } = audience;
  const { id, rules, left } = started.round;
  const [winnable, size] = [winnableSecrets(rules), sizeOf(rules.range)];
  const terms = lines(
    text.card.secretIn(rules.range),
    dotted(`**${text.round.left(left)}**`, winnable < size && text.card.odds(winnable, size)),
    rules.mode === 'daily' && text.daily.rules,
  );
  return { to: userId, card: startCard(rules.mode, terms, started, audience), buttons: playButtons(id, text) };
}

export function roundMiss({ round, guess, verdict }: OutcomeOf<'round-miss'>, { text, userId }: Audience): View {
  return {
    to: userId,
    content: dotted(verdictLine({ guess, verdict }, text), boldRange(round.range, text), text.round.left(round.left)),
    illustration: numberLine(round.rules.range, round.range, text),
  };
}

export function roundFreeMiss(round: RoundSummary, { text, userId }: Audience): View {
  return { to: userId, content: dotted(text.round.free(round.range), text.round.left(round.left)), isPrivate: true };
}

export function roundEnd(ended: RoundEnded, { text }: Audience): View {
  const { userId, round, score, place, streak } = ended;
  const recap: Button = {
    name: 'recap',
    args: [round.id],
    label: text.buttons.recap,
    style: 'plain',
    isPersonal: true,
  };
  return {
    to: userId,
    content: lines(
      endingLine(ended, text),
      dotted(
        text.round.score(score),
        streak !== undefined && text.daily.streak(streak),
        placeTaken(place, round.rules.mode, text),
      ),
      round.dailyOf && gridToShare(ended, round.dailyOf, text),
    ),
    buttons: round.dailyOf ? [recap] : [againButton(round.rules, text), recap],
  };
}

/** It shows the path and no number, so sharing it spoils nothing. */
function gridToShare({ round, score }: RoundEnded, day: Moment, text: Text): string {
  const { hints, used, rules } = round;
  const marks = hints.map((hint) => ARROWS[hint]);
  return lines(
    `> ${dotted(text.modes.daily, text.date(dateOf(dayOf(day))), `${score > 0 ? used : 'X'}/${rules.guessLimit}`)}`,
    `> ${marks.join('')}${score > 0 ? '🎯' : '❌'}`,
  );
}

function endingLine({ round, lastMiss }: RoundEnded, text: Text): string {
  const { secret, rules } = round;
  switch (round.ending) {
    case 'won':
      return `🎉 ${text.round.won(secret, round.used)}`;
    case 'lost':
      return dotted(
        lastMiss && verdictLine(lastMiss, text),
        revealAfter(lastMiss?.guess ?? secret, secret, rules, text),
      );
    case 'strayed':
      return `💥 ${text.round.strayed(rules.range)} ${text.round.reveal(secret)}`;
    case 'quit':
    case 'timed-out':
      return `🏳️ ${text.round.gaveUp} ${text.round.reveal(secret)}`;
  }
}

function revealAfter(miss: number, secret: number, rules: Rules, text: Text): string {
  if (!rules.tellsDistance) return text.round.reveal(secret);
  return secret < miss ? text.round.revealLess(secret, miss - secret) : text.round.revealHigher(secret, secret - miss);
}

const againButton = ({ mode, range }: Rules, text: Text): Button => ({
  name: 'again',
  args: [mode, String(range.high)],
  label: text.buttons.again,
  style: 'main',
  isPersonal: true,
});
