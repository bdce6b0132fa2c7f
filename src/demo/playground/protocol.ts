import { z } from 'zod';

export const MEMBERS = ['alice', 'bob', 'carol', 'dave'] as const;
export const CHANNELS = ['games', 'lobby'] as const;

const text = z.string().max(2000);

/** A seat is the member that a browser tab plays as, and the channel that it shows. */
export const SEAT = z.object({ member: z.enum(MEMBERS), channel: z.enum(CHANNELS) });

export const ACTION = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('send'), line: text.trim().min(1) }),
  z.object({ kind: z.literal('suggest'), line: text }),
  z.object({ kind: z.literal('use'), messageId: text, customId: text, value: text.optional() }),
  z.object({ kind: z.literal('submit'), formId: text, value: text }),
  z.object({ kind: z.literal('dismiss'), messageId: text }),
  // With no minutes, it skips to the next Monday.
  z.object({ kind: z.literal('skip'), minutes: z.int().min(1).max(10_080).optional() }),
  z.object({ kind: z.literal('reset') }),
]);

export type Seat = z.infer<typeof SEAT>;
export type Action = z.infer<typeof ACTION>;

export interface Suggestion {
  readonly label: string;
  readonly detail?: string;
  /** The text of the message box after the suggestion is accepted. */
  readonly line: string;
}

export interface Form {
  readonly id: string;
  readonly title: string;
  readonly label: string;
}

/** The server's response to an action, for the tab that sent it. */
export interface Result {
  readonly error?: string;
  readonly form?: Form;
  /** The message that was updated, if nothing new came below it. */
  readonly updatedId?: string;
  readonly suggestions?: readonly Suggestion[];
}

export interface MenuOption {
  readonly label: string;
  readonly value: string;
  readonly default?: boolean;
}

export type Control = { readonly customId: string; readonly label: string } & (
  | { readonly kind: 'button'; readonly style: string }
  | { readonly kind: 'menu'; readonly options: readonly MenuOption[] }
);

export interface Embed {
  readonly title?: string;
  readonly description?: string;
  readonly color?: number;
  readonly footer?: { readonly text: string };
}

export interface PostView {
  readonly id: string;
  readonly author: string;
  readonly isBot: boolean;
  readonly at: number;
  readonly used?: { readonly member: string; readonly command: string };
  readonly content: string;
  readonly embeds: readonly Embed[];
  readonly rows: readonly (readonly Control[])[];
  readonly files: readonly { readonly name: string; readonly base64: string }[];
  readonly isPrivate: boolean;
  readonly isEdited: boolean;
  readonly isSilent: boolean;
  /** Whether it pings the member who is looking. */
  readonly isPing: boolean;
}

/** A channel as one member sees it. */
export interface ChannelView {
  readonly now: number;
  /** Maps each user, channel and role id to the text that a mention of it shows. */
  readonly names: Readonly<Record<string, string>>;
  readonly posts: readonly PostView[];
}
