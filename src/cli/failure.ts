/** This is EX_CONFIG from sysexits.h. It tells a supervisor that restarting the bot will not help. */
const EXIT_CONFIG = 78;

/** An error that the operator sees as one short message, without a stack trace. */
export class Failure extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode = EXIT_CONFIG) {
    super(message);
    this.exitCode = exitCode;
  }
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // A refused connection to a host with several addresses has a code and no message.
  return error.message || ('code' in error ? String(error.code) : error.name);
}

/** Returns the failure to show if this error means that a package is not installed. */
export function missingPackageFailure(error: unknown): Failure | undefined {
  if (!(error instanceof Error && 'code' in error && /^(ERR_)?MODULE_NOT_FOUND$/.test(String(error.code))))
    return undefined;
  const [name = 'a package'] = /'.*?'/.exec(error.message) ?? [];
  return new Failure(`guessbot cannot find ${name}. In its folder, run: npm ci --include=dev`);
}

/** A guessbot command in quotes, as the operator would type it: through `index.js` in a clone, or else the bin. */
export const commandLine = (args: string): string =>
  `"${process.argv[1]?.endsWith('index.js') ? 'node index.js' : 'guessbot'} ${args}"`;
