import type { Client } from 'discord.js';
import type { Deps } from '../actions/turn.ts';
import type { Monitor } from './monitor.ts';
import type { Outbox } from './outbox/outbox.ts';

/** The parts of the running bot that its handlers share. */
export interface Context {
  readonly deps: Deps;
  readonly client: Client;
  readonly outbox: Outbox;
  readonly monitor: Monitor;
  readonly hasMessageContent: boolean;
}
