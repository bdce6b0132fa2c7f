import type { Outcome } from '../../actions/outcomes.ts';
import { standingsView } from './board.ts';
import { roundCard, roundEnd, roundFreeMiss, roundMiss, roundStatus } from './round.ts';
import { note, type Scene, type View } from './view.ts';

export function viewOf(outcome: Outcome, scene: Scene): View {
  const { text } = scene;
  switch (outcome.kind) {
    case 'round-started':
      return roundCard(outcome, scene);
    case 'round-status':
      return roundStatus(outcome.round, scene);
    case 'round-already-open':
      return roundStatus(outcome.round, scene, text.round.alreadyOpen);
    case 'round-miss':
      return roundMiss(outcome.round, outcome.guess, outcome.verdict, scene);
    case 'round-free-miss':
      return roundFreeMiss(outcome.round, scene);
    case 'round-ended':
      return roundEnd(outcome, scene);
    case 'standings':
      return standingsView(outcome, scene);
    case 'bad-max':
      return note(text.notes.badMax(outcome.allowed));
    case 'refused':
      return note(text.refusals[outcome.why]);
  }
}
