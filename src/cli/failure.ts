/** EX_CONFIG: starting again will not help, so a supervisor should not. */
const EXIT_NEEDS_MENDING = 78;

/** A failure that is told to the operator in one short message, without a stack trace. */
export class Failure extends Error {
  readonly exitCode: number;

  constructor(message: string, exitCode = EXIT_NEEDS_MENDING) {
    super(message);
    this.exitCode = exitCode;
  }
}

export function messageOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  // A refused connection to a host with several addresses has a code and no message.
  return error.message || ('code' in error ? String(error.code) : error.name);
}
