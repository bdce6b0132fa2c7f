import fc from 'fast-check';

fc.configureGlobal({ seed: 50, numRuns: 300 });
