import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeBackupFile } from '../../src/cli/backups/file.ts';
import { BackupFolder } from '../../src/cli/backups/folder.ts';
import { connect } from './stores.ts';

export const namesIn = (folder) => (existsSync(folder) ? readdirSync(folder).sort() : []);

export const backupsIn = (folder) => namesIn(folder).filter((name) => name.endsWith('.jsonl'));

/** The folder of a host's automatic backups, and where its store is by default. */
export function placesOf(host, url = `sqlite://${host.folder}/data/guessbot.sqlite`) {
  const folder = new BackupFolder({ DATABASE_URL: url, BACKUP_DIR: join(host.folder, 'data/backups') });
  return { url, folder, file: join(host.folder, 'data/guessbot.sqlite') };
}

/** Backs a store up as the bot would have at that time, and resolves to the file. */
export async function backUpAt(begunAt, url, folder) {
  mkdirSync(folder.path, { recursive: true });
  const backend = await connect(url);
  await writeBackupFile(folder.fileFor(begunAt), backend, { begunAt, isWanted: () => true });
  await backend.close();
  return folder.fileFor(begunAt);
}

export function deleteSqlite(file) {
  for (const ending of ['', '-wal', '-shm']) rmSync(file + ending, { force: true });
}
