import type { Summary } from '../steps/games/summaries.ts';
import type { Status } from '../steps/outcomes.ts';
import { continueButton, startButtons } from './buttons.ts';
import { gameViewOf } from './games.ts';
import { elsewhereLine, lines } from './parts.ts';
import { contentOf, MESSAGE_LENGTH } from './render.ts';
import { endingLine } from './round-end.ts';
import type { Audience, Button, View } from './view.ts';

/** Lists a member's games with their buttons, between two optional remarks. A member with no game is offered one. */
export function statusView(
  status: Status,
  audience: Audience,
  { before, after }: { before?: string; after?: string } = {},
): View {
  const { games, hasIdleDaily, isDailyUnplayed, timedOut, isRaceComing, cannotQuit } = status;
  const { text, userId } = audience;
  const isIdle = games.length === 0 && !isRaceComing;
  const round = games.find((game) => game.kind === 'round');
  const canContinue = round ? round.isPaused : hasIdleDaily;
  const view = {
    to: userId,
    content: lines(
      timedOut && endingLine({ round: timedOut }, text),
      before,
      ...games.map((game) => gameViewOf(game).status(game, audience)),
      hasIdleDaily && text.daily.idle,
      isDailyUnplayed && text.daily.unplayed,
      status.mustWin && text.daily.mustWin[status.mustWin],
      isRaceComing && text.race.next,
      isIdle && (elsewhereLine(audience) ?? (!hasIdleDaily && text.notes.startOne)),
      ...(['race', 'invitation', 'giveaway'] as const).map(
        (kind) => cannotQuit?.includes(kind) && text.quitAdvice[kind],
      ),
      cannotQuit && hasIdleDaily && text.quitAdvice.daily,
      after,
    ),
    buttons: [
      ...games.flatMap((game) => buttonsOf(game, audience, games.length > 1)),
      ...(canContinue ? [continueButton(text)] : []),
      ...(isIdle ? startButtons(audience) : []),
    ],
    isPrivate: true,
  };
  if (contentOf(view).length <= MESSAGE_LENGTH) return view;
  return statusView({ ...status, games: games.slice(0, -1) }, audience, { before, after });
}

export function quitQuestion(status: Status, audience: Audience): View {
  const { text, channelId } = audience;
  const hasDuelElsewhere = status.games.some((game) => game.kind !== 'round' && game.channelId !== channelId);
  return statusView(status, audience, {
    before: text.notes.quitWhich,
    after: hasDuelElsewhere ? text.notes.quitElsewhere : undefined,
  });
}

/** A button that names its game keeps that game's id, even in a message that answers several members. */
function buttonsOf(game: Summary, audience: Audience, areNamed: boolean): Button[] {
  const { name, buttons } = gameViewOf(game);
  const named = (button: Button): Button => ({
    ...button,
    label: `${button.label}: ${name(game, audience.text)}`,
    isPersonal: false,
  });
  return buttons(game, audience).map((button) => (areNamed ? named(button) : button));
}
