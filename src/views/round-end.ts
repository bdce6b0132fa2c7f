import { WEEKLY_ROUNDS } from '../game/board.ts';
import { dateOf } from '../game/calendar.ts';
import { hasRecap } from '../game/recap.ts';
import type { Rules } from '../game/rules.ts';
import type { FinishedRound } from '../records/games.ts';
import type { RoundEnded } from '../records/news.ts';
import type { OutcomeOf } from '../steps/outcomes.ts';
import type { Text } from '../text/index.ts';
import { placeTaken } from './board.ts';
import { dailyButton, whereGamesStart } from './buttons.ts';
import { confession, LIE_MARK } from './liar.ts';
import { ARROWS, dotted, fromNow, lines, verdictLine } from './parts.ts';
import type { Audience, Button, View } from './view.ts';

export function roundEnd(ended: RoundEnded, audience: Audience): View {
  const { text, canType, playIn } = audience;
  const { userId, round, score, place, streak, week, notCounted, dayEndsAt } = ended;
  const asides = dotted(
    week &&
      (week.guesses
        ? text.daily.week(text.board.wins(week.score), text.board.guesses(week.guesses))
        : text.round.week(week.score, week.rounds, WEEKLY_ROUNDS)),
    notCounted && text.round.notCounted[notCounted],
    dayEndsAt !== undefined && text.daily.next(fromNow(dayEndsAt)),
    !round.dailyOf && canType() && playIn().length === 0 && text.round.typeAgain,
  );
  return {
    to: userId,
    content: lines(
      endingLine(ended, text),
      confession(round, text),
      dotted(
        text.round.score(score),
        streak !== undefined && text.daily.streak(streak),
        placeTaken(place, round.rules.mode, text),
      ),
      ended.mustWin && text.daily.mustWin[ended.mustWin],
      round.dailyOf !== undefined && gridToShare(ended, round.dailyOf, text),
      asides !== '' && `-# ${asides}`,
    ),
    buttons: [...buttonsAfter(round, text), ...whereGamesStart(audience, ended.offersDaily ? [dailyButton(text)] : [])],
  };
}

export const roundTimedOut = ({ round }: OutcomeOf<'round-timed-out'>, { text, userId }: Audience): View => ({
  to: userId,
  content: lines(endingLine({ round }, text), confession(round, text)),
  buttons: buttonsAfter(round, text),
  isPrivate: true,
});

/** The grid shows arrows and no numbers, so sharing it spoils nothing. */
function gridToShare({ round, score }: RoundEnded, day: number, text: Text): string {
  const { hints, used, rules } = round;
  const marks = hints.map((hint, index) => (index + 1 === round.lieAt ? LIE_MARK : ARROWS[hint]));
  return lines(
    `> ${dotted(text.modes.daily, text.date(dateOf(day)), `${score > 0 ? used : 'X'}/${rules.guessLimit}`)}`,
    `> ${marks.join('')}${score > 0 ? '🎯' : '❌'}`,
  );
}

export function endingLine({ round, lastMiss }: Pick<RoundEnded, 'round' | 'lastMiss'>, text: Text): string {
  const { secret, rules, weekRound } = round;
  switch (round.ending) {
    case 'won':
      return `🎉 ${text.round.won(secret, round.used)}`;
    case 'lost':
      return dotted(
        lastMiss && verdictLine(lastMiss, text),
        `${text.round.ranOut} ${revealAfter(lastMiss?.guess ?? secret, secret, rules, text)}`,
      );
    case 'strayed':
      return `💥 ${text.round.strayed(rules.range)} ${text.round.reveal(secret)}`;
    case 'quit':
      return `🏳️ ${text.round.gaveUp} ${text.round.reveal(secret)}`;
    case 'timed-out':
      return lines(
        `⏰ ${text.round.timedOut} ${text.round.reveal(secret)}`,
        weekRound !== undefined && `-# ${text.round.weekRound(weekRound, WEEKLY_ROUNDS)}`,
      );
  }
}

function revealAfter(miss: number, secret: number, rules: Rules, text: Text): string {
  if (!rules.tellsDistance) return text.round.reveal(secret);
  return secret < miss ? text.round.revealLess(secret, miss - secret) : text.round.revealHigher(secret, secret - miss);
}

function buttonsAfter(round: FinishedRound, text: Text): Button[] {
  const { id, rules, dailyOf, ending } = round;
  const sameRules = [rules.mode, String(rules.range.high)];
  const again: Button = { name: 'again', args: sameRules, label: text.buttons.again, style: 'main', isPersonal: true };
  const recap: Button = { name: 'recap', args: [id], label: text.buttons.recap, style: 'plain', isPersonal: true };
  return [...(dailyOf ? [] : [again]), ...(hasRecap(round, ending) ? [recap] : [])];
}
