import type { RaceWon, StandingRaceStarted } from '../records/news.ts';
import type { OutcomeOf } from '../steps/outcomes.ts';
import { placeTaken } from './board.ts';
import { guessButton } from './buttons.ts';
import { cardOf, howToGuess, startCard } from './card.ts';
import { saltLine } from './match.ts';
import { dotted, lines } from './parts.ts';
import type { Audience, View } from './view.ts';

export function raceCard(started: OutcomeOf<'race-started'>, audience: Audience): View {
  const { text, userId } = audience;
  const { match } = started;
  return {
    to: userId,
    content: lines(text.race.begins, text.card.secretIn(match.start)),
    card: startCard('race', lines(text.race.rules, howToGuess(audience)), started, text),
    buttons: [guessButton(match.id, text)],
  };
}

/** This card is short, because it is posted after every race. */
export function standingRaceCard({ id, start, fingerprint }: StandingRaceStarted, audience: Audience): View {
  const { text } = audience;
  return {
    card: cardOf('race', lines(text.card.secretIn(start), howToGuess(audience)), fingerprint, text),
    buttons: [guessButton(id, text)],
  };
}

export function raceWon(won: RaceWon, { text }: Audience): View {
  const { record, againUpTo } = won;
  return {
    to: won.winnerId,
    content: lines(
      `${text.race.won} 🏁 ${text.round.reveal(won.secret)}`,
      record ? dotted(text.board.wins(record.wins), placeTaken(record.place, 'race', text)) : text.race.uncontested,
      againUpTo === undefined && text.race.next,
      saltLine(won, text),
    ),
    buttons: againUpTo ? [{ name: 'race', args: [String(againUpTo)], label: text.buttons.again, style: 'main' }] : [],
  };
}
