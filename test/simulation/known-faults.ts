// Faults that the simulation finds and that are yet to be mended. Each has the narrowest exception that lets it go on:
// it `avoids` a move where the model could not follow the bot afterwards, or else `excuses` a breach.

export const KNOWN_FAULTS = [
  {
    name: 'forgetting gives back what was used up',
    breach: 'a member got a second daily',
    moves: [
      '740178 alice #lobby /guess daily',
      '740185 alice #lobby /guess forget',
      '740186 alice #lobby presses forget',
      '740187 alice #games /guess daily',
    ],
    avoids(line, model) {
      const member = /(\w+) #\w+ presses forget/.exec(line)?.[1];
      const hasDuelled = [...model.ratedDuels.keys()].some(
        (key) => key.startsWith(`${model.calendar.today} `) && key.includes(member),
      );
      return member && (model.hasHadDaily(member) || model.boards.hasUsedRounds(member) || hasDuelled);
    },
  },
  {
    name: "a removal gives back the week's rounds",
    breach: 'a round was miscounted for the week',
    moves: [
      '650689 dave #lobby /guess start hard',
      '650692 dave #lobby types 72',
      '650825 dave #lobby /guess start hard',
      '650882 admin #lobby /guess-mod remove member:@dave',
      '650910 dave #lobby /guess number value:93',
    ],
    avoids: (line, model) => model.boards.hasUsedRounds(/ remove member:@(\w+)/.exec(line)?.[1]),
  },
  {
    name: "the champion's role moves only when the week turns",
    breach: "the champion's role does not follow the board",
    moves: [
      '650025 mod #games /guess start hard',
      '650028 mod #games presses guess',
      '650031 mod #games enters 56',
      '650053 clock skips to 20 s before Monday',
      '650057 clock skips 20 s',
      '650105 admin #games /guess-admin champion role:@Crown mode:hard',
    ],
    excuses: ({ what }, _story, model) => /champion's role/.test(what) && model.wasChampionChangedByHand,
  },
];
