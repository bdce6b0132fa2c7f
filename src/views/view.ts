import type { APIModalInteractionResponseCallbackData, APIStringSelectComponent } from 'discord.js';
import type { Text } from '../text/index.ts';
import type { ComponentName } from './custom-id.ts';

export interface Button {
  readonly name: ComponentName;
  readonly args: readonly string[];
  readonly label: string;
  readonly style: 'main' | 'plain' | 'danger';
  /** Its arguments name one member's round, so a message to several members leaves them out. */
  readonly isPersonal?: boolean;
}

/** An embed where the bot may send one, and plain lines elsewhere. */
export interface Card {
  readonly title: string;
  readonly body: string;
  readonly footer?: string;
}

/** One message, or one member's part of a merged message. */
export interface View {
  /** The member whom it answers. It starts with their mention. */
  readonly to?: string;
  readonly content?: string;
  /** A shorter form of the content, for a message that answers many members. */
  readonly brief?: () => string;
  readonly card?: Card;
  readonly buttons?: readonly Button[];
  readonly menu?: APIStringSelectComponent;
  /** If this is set, the form opens and the rest of the view is not shown. */
  readonly form?: APIModalInteractionResponseCallbackData;
  /** A CSV file. */
  readonly file?: { readonly name: string; readonly content: string };
  /** The only members who are notified. */
  readonly pings?: readonly string[];
  /** The message is sent without a notification. */
  readonly isSilent?: boolean;
  /** Only an answer to an interaction can be private. */
  readonly isPrivate?: boolean;
}

/** What a view needs to know besides the outcome. */
export interface Audience {
  readonly text: Text;
  /** The name of the server's language, which a private answer need not be in. */
  readonly serverLanguage: string;
  readonly userId: string;
  readonly channelId: string;
  readonly privacyUrl: string | undefined;
  /** Whether a number typed in this channel would be read and answered. */
  readonly canType: () => boolean;
  /** Returns the channels in which games may start, or an empty list if they may start here. */
  readonly playIn: () => readonly string[];
}

export const note = (content: string): View => ({ content, isPrivate: true });
