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
  /** What stands in for the content in a crowded message. */
  readonly brief?: () => string;
  readonly card?: Card;
  readonly buttons?: readonly Button[];
  readonly menu?: APIStringSelectComponent;
  /** It is opened in place of all the rest, in answer to a button. */
  readonly form?: APIModalInteractionResponseCallbackData;
  /** A CSV file. */
  readonly file?: { readonly name: string; readonly content: string };
  /** The only members who are notified. */
  readonly pings?: readonly string[];
  /** Nobody's device announces it. */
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
  /** The channels in which games start, if this is not one of them. */
  readonly playIn: () => readonly string[];
}

export const note = (content: string): View => ({ content, isPrivate: true });
