import { repeatErasure } from '../../actions/forget.ts';
import type { Backend, KeyedRecord } from '../../store/backend.ts';
import { guildIdOf, hashedIdOf } from '../../store/keys.ts';
import { Store } from '../../store/store.ts';
import { stoppedBot } from '../stopped-bot.ts';
import type { ErasureNote } from './erasure-notes.ts';

/** The erasures that a restore must repeat. A note has only a hash, so each member's id is looked for in the backup. */
export class RepeatedErasures {
  /** By server and then by hashed id. The value is the member's id, once it has been found. */
  readonly #noted = new Map<string, Map<string, string | undefined>>();

  /** A backup that does not say when it was begun may be older than any note. */
  constructor(notes: readonly ErasureNote[], backupBegunAt = 0) {
    for (const { guildId, hashedId } of notes.filter(({ at }) => at >= backupBegunAt)) {
      this.#noted.set(guildId, (this.#noted.get(guildId) ?? new Map()).set(hashedId, undefined));
    }
  }

  /** Passes a backup's pages on, and looks for the noted members in them. */
  async *searching(pages: AsyncIterable<KeyedRecord[]>): AsyncGenerator<KeyedRecord[]> {
    for await (const page of pages) {
      for (const record of page) this.#search(record);
      yield page;
    }
  }

  /** Erases the members in the restored store. Resolves to how many of them it held. */
  async repeatIn(backend: Backend): Promise<number> {
    const deps = stoppedBot(await Store.openWhileRestoring(backend, this.#noted.keys()));
    let repeated = 0;
    for (const [guildId, members] of this.#noted) {
      for (const [hashedId, userId] of members) if (await repeatErasure(deps, guildId, hashedId, userId)) repeated++;
    }
    return repeated;
  }

  #search(record: KeyedRecord): void {
    const guildId = guildIdOf(record[0]);
    const members = this.#noted.get(guildId);
    if (!members) return;
    for (const id of JSON.stringify(record).match(/\d{17,20}/g) ?? []) {
      const hashedId = hashedIdOf(guildId, id);
      if (members.has(hashedId)) members.set(hashedId, id);
    }
  }
}
