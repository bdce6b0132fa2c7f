import { en } from './en.ts';

export type Text = typeof en;

export const textFor = (): Text => en;
