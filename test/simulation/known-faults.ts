// Faults that the simulation finds and that are yet to be mended. Each has the narrowest exception that lets it go on:
// it `avoids` a move where the model could not follow the bot afterwards, or else `excuses` a breach.

export const KNOWN_FAULTS = [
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
