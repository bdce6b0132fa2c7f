import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';

/**
 * Writes a backup that only its owner can read, and resolves to whether it was kept. It goes to a temporary file
 * first, so that a failure leaves no broken backup and replaces no earlier one.
 */
export async function writeBackupFile(
  file: string,
  text: AsyncIterable<string>,
  isWanted: () => boolean | Promise<boolean>,
): Promise<boolean> {
  const partial = `${file}.${process.pid}.partial`;
  try {
    await pipeline(text, createWriteStream(partial, { mode: 0o600, flush: true }));
    if (!(await isWanted())) return false;
    await rename(partial, file);
    return true;
  } finally {
    await rm(partial, { force: true });
  }
}
