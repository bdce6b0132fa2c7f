import { channelMention } from 'discord.js';
import type { RoundEnded, RoundStarted, RoundSummary } from '../../actions/outcomes.ts';
import { sizeOf, type Verdict, verdictOn } from '../../game/range.ts';
import { type Rules, winnableSecrets } from '../../game/rules.ts';
import type { Text } from '../../text/index.ts';
import { medalFor, topLines } from './board.ts';
import { boldRange, dotted, howToGuess, lines, numberLine, playButtons, verdictLine } from './parts.ts';
import type { Button, Scene, View } from './view.ts';

export function roundCard({ round, top }: RoundStarted, scene: Scene): View {
  const { text, userId } = scene;
  const { rules } = round;
  const [winnable, size] = [winnableSecrets(rules), sizeOf(rules.range)];
  return {
    to: userId,
    card: {
      title: `🎯 ${text.modes[rules.mode]}`,
      body: lines(
        text.card.secretIn(rules.range),
        dotted(`**${text.round.left(round.left)}**`, winnable < size && text.card.odds(winnable, size)),
        howToGuess(scene),
        '',
        `**${text.card.top}**`,
        topLines(top, text),
      ),
    },
    buttons: playButtons(round.id, text),
  };
}

export function roundStatus(round: RoundSummary, { text, userId }: Scene, remark?: string): View {
  return {
    to: userId,
    text: lines(
      text.round.status(text.modes[round.rules.mode], channelMention(round.channelId)),
      dotted(boldRange(round.range, text), text.round.left(round.left)),
      remark,
    ),
    buttons: playButtons(round.id, text),
    isPrivate: true,
  };
}

export function roundMiss(round: RoundSummary, guess: number, verdict: Verdict, { text, userId }: Scene): View {
  return {
    to: userId,
    text: dotted(verdictLine(guess, verdict, text), boldRange(round.range, text), text.round.left(round.left)),
    sketch: numberLine(round.rules.range, round.range, text),
  };
}

export function roundFreeMiss(round: RoundSummary, { text, userId }: Scene): View {
  return { to: userId, text: dotted(text.round.free(round.range), text.round.left(round.left)), isPrivate: true };
}

export function roundEnd(ended: RoundEnded, { text, userId }: Scene): View {
  const { round, score, place } = ended;
  return {
    to: userId,
    text: lines(
      endingLine(ended, text),
      dotted(
        text.round.score(score),
        place !== undefined && `${medalFor(place) ?? '🏅'} ${text.round.place(place, text.modes[round.rules.mode])}`,
      ),
    ),
    buttons: [againButton(round.rules, text)],
  };
}

function endingLine({ round, guess = round.secret }: RoundEnded, text: Text): string {
  const { secret, rules } = round;
  switch (round.ending) {
    case 'won':
      return `🎉 ${text.round.won(secret, round.used)}`;
    case 'lost':
      return dotted(verdictLine(guess, verdictOn(guess, secret), text), revealAfter(guess, secret, rules, text));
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
  action: 'again',
  args: [mode, String(range.high)],
  label: text.buttons.again,
  style: 'main',
  isPersonal: true,
});
