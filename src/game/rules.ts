import { contains, type Range, sizeOf } from './range.ts';

export const PRESET_MODES = ['easy', 'normal', 'hard', 'hell', 'oneshot', 'liar'] as const;
export const MODES = [...PRESET_MODES, 'custom', 'daily', 'race', 'duel'] as const;

export const WEEKLY_MODES = [...PRESET_MODES, 'daily'] as const;

export type WeeklyMode = (typeof WEEKLY_MODES)[number];
export type PresetMode = (typeof PRESET_MODES)[number];
export type Mode = (typeof MODES)[number];
export type SoloMode = PresetMode | 'custom' | 'daily';

export interface Rules {
  readonly mode: SoloMode;
  readonly range: Range;
  readonly guessLimit: number;
  /** A guess outside the range loses the round. Without this rule, it does not cost a guess. */
  readonly endsOnStray?: boolean;
  readonly tellsDistance?: boolean;
  /** One of the first `lieAmong` hints is a lie. */
  readonly lieAmong?: number;
}

const TO_A_HUNDRED: Range = { low: 0, high: 100 };

export const PRESETS: Readonly<Record<PresetMode, Rules>> = {
  easy: { mode: 'easy', range: TO_A_HUNDRED, guessLimit: 10 },
  normal: { mode: 'normal', range: TO_A_HUNDRED, guessLimit: 8 },
  hard: { mode: 'hard', range: TO_A_HUNDRED, guessLimit: 5 },
  hell: { mode: 'hell', range: TO_A_HUNDRED, guessLimit: 3 },
  oneshot: { mode: 'oneshot', range: { low: 10, high: 20 }, guessLimit: 1, endsOnStray: true, tellsDistance: true },
  liar: { mode: 'liar', range: TO_A_HUNDRED, guessLimit: 10, lieAmong: 6 },
};

export const CUSTOM_MAX: Range = { low: 2, high: 1_000_000_000 };

export const asMode = (name: unknown): Mode | undefined => MODES.find((mode) => mode === name);

export const isPreset = (name: unknown): name is PresetMode => PRESET_MODES.some((mode) => mode === name);

export const hasWeeklyBoard = (name: unknown): name is WeeklyMode => WEEKLY_MODES.some((mode) => mode === name);

/** Returns undefined if a custom round does not allow this `max`. */
export function customRules(max: number): Rules | undefined {
  if (!contains(CUSTOM_MAX, max)) return undefined;
  return { mode: 'custom', range: { low: 1, high: max }, guessLimit: Math.floor(max / 2) };
}

export const scoreFor = ({ range }: Rules, guessesUsed: number): number => Math.round(range.high / guessesUsed);

/** How many of the possible secrets best play can find within the guess limit. */
export const winnableSecrets = ({ range, guessLimit }: Rules): number => Math.min(sizeOf(range), 2 ** guessLimit - 1);
