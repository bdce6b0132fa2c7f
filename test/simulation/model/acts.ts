// An act is one thing that a member did: a typed message, a command, or a use of a button, menu or form.

import { privately, refusal } from './answers.ts';
import { answerInvitation, challenge } from './duels.ts';
import { startGiveaway } from './giveaways.ts';
import { startRace } from './races.ts';
import * as reports from './reports.ts';
import { loseOldIdleDaily } from './round-endings.ts';
import { continuePaused, rulesOf, startDaily, startRound } from './rounds.ts';
import * as settings from './settings.ts';
import * as staff from './staff.ts';
import { showStatus, statusAnswer } from './status.ts';
import * as which from './which-game.ts';

/** A move in a game, which a blocked member is refused. */
const move = (play) => (server, act) => {
  if (!server.member(act.member).isBlocked) return play(server, act);
  server.reached('moves by blocked members');
  return refusal('blocked');
};

/** These moves first notice an idle daily whose day is over, if no tick has yet. */
const afterMidnight = (play) => (server, act) => {
  loseOldIdleDaily(server, server.member(act.member));
  return play(server, act);
};

const soloMove = (play) => move(afterMidnight(play));

const forModerators = (run) => (server, act) => {
  if (!['mod', 'admin'].includes(act.member)) return privately((t) => t.notes.moderatorsOnly);
  if (act.member === 'mod' && act.options.member === 'mod') return privately((t) => t.notes.notOnYourself);
  return run(server, act);
};

const onMember = (run) => forModerators((server, act) => run(server, act.options.member, act));
const setting = (change) => (server, act) => change(server, act.options);
const question = (button, says) => privately(says, { buttons: [button] });

function duel(server, act, opponent, firstTurn) {
  if (opponent === act.member) return refusal('duel-with-self');
  return move(() => challenge(server, act, opponent, firstTurn))(server, act);
}

function rematch(server, act) {
  const latest = server.lastLosses.get(act.args.toSorted().join(' '));
  const loser = latest?.until > server.now ? latest.loser : act.args[1];
  if (!act.args.includes(act.member)) return refusal('not-your-duel');
  return duel(
    server,
    act,
    act.args.find((player) => player !== act.member),
    loser,
  );
}

const start = soloMove((server, act) =>
  startRound(server, act, rulesOf(act.args[0], Number(act.options.max ?? act.args[1]))),
);

function repeatLastRound(server, act) {
  const { rules } = server.member(act.member).lastRound ?? {};
  if (!rules || rules.mode === 'daily') return statusAnswer(server, act, 'nothing-to-repeat');
  return afterMidnight(() => startRound(server, act, rules))(server, act);
}

const COMMANDS = {
  start,
  daily: soloMove(startDaily),
  race: move((server, act) => startRace(server, act, Number(act.options.max ?? 1000))),
  duel: (server, act) => duel(server, act, act.options.opponent),
  number: soloMove(which.guessNumber),
  quit: soloMove(which.quit),
  status: afterMidnight(showStatus),
  help: reports.showHelp,
  forget: (_server, act) => question(`forget:${act.member}`, (t) => t.forget.question),
  highscores: (server, act) => reports.showBoard(server, act, act.options.mode, act.options.period),
  stats: (server, act) => reports.showStats(server, act.options.member ?? act.member),

  giveaway: forModerators(startGiveaway),
  stop: forModerators((server, act) =>
    act.options.member ? staff.stopMember(server, act.options.member) : staff.stopInChannel(server, act),
  ),
  remove: onMember(staff.remove),
  block: onMember(staff.block),
  unblock: onMember(staff.unblock),
  erase: (_server, { options }) =>
    question(`erase:${options.member}`, (t) => t.forget.eraseQuestion(`@${options.member}`)),
  reset: (_server, { options: { mode } }) =>
    question(mode ? `reset:${mode}` : 'reset', (t) => (mode ? t.admin.resetOne(t.modes[mode]) : t.admin.resetAll)),
  export: reports.exportBoards,
  blocked: forModerators(staff.listBlocked),
  log: forModerators(() => privately((t) => t.log.title, { isFreeForm: true })),

  settings: (server) => settings.showSettings(server),
  channel: setting(settings.allowChannel),
  timezone: setting(settings.setTimeZone),
  language: setting(settings.setLanguage),
  'standing-race': setting(settings.setStandingRace),
  digest: setting(settings.setDigest),
  champion: setting(settings.setChampion),
};

const BUTTONS = {
  guess: soloMove(which.openForm),
  submit: soloMove(which.guessByButton),
  continue: soloMove(continuePaused),
  pick: soloMove(which.guessByButton),
  quit: soloMove(which.quitByButton),
  'give-up': soloMove(which.giveUpDaily),
  start,
  daily: COMMANDS.daily,
  again: (server, act) => (act.args[0] ? start : move(repeatLastRound))(server, act),
  recap: reports.showRecap,
  accept: move((server, act) => answerInvitation(server, act, true)),
  decline: move((server, act) => answerInvitation(server, act, false)),
  rematch,
  race: move((server, act) => startRace(server, act, Number(act.args[0]))),
  'call-off': staff.answerStopQuestion,
  draw: staff.answerStopQuestion,
  stop: staff.stopMatchByButton,
  reopen: staff.answerStopQuestion,
  board: reports.switchBoard,
  more: reports.showMore,
  'champion-off': settings.turnChampionOff,
  reset: (server, act) => staff.reset(server, act.args[0]),
  forget: (server, act) => staff.forget(server, act.member),
  erase: (server, act) => staff.erase(server, act.args[0]),
};

/** Applies an act to the model, and returns the answer that it should get, if any. */
export function answerTo(server, act) {
  if (act.way === 'typed') return which.typeMessage(server, act);
  return (act.way === 'command' ? COMMANDS : BUTTONS)[act.name](server, act);
}
