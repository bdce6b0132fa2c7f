import { type APIApplicationCommandBasicOption as Option, ApplicationCommandOptionType as Type } from 'discord.js';
import { choice, describe } from '../src/bot/inbox/command.ts';
import type { Range } from '../src/game/range.ts';
import { MODES, type Mode } from '../src/game/rules.ts';

export const required = (option: Option): Option => ({ ...option, required: true });

export const integerOption = (name: 'max' | 'guesses' | 'minutes' | 'winners', { low, high }: Range): Option => ({
  type: Type.Integer,
  name,
  ...describe(name),
  min_value: low,
  max_value: high,
});

export const ROLE_OPTION: Option = { type: Type.Role, name: 'role', ...describe('role') };

export const MEMBER_OPTION: Option = { type: Type.User, name: 'member', ...describe('member') };

export const modeOption = (modes: readonly Mode[] = MODES): Option => ({
  type: Type.String,
  name: 'mode',
  ...describe('mode'),
  choices: modes.map((mode) => choice(mode, (text) => text.modes[mode])),
});

// Discord's API description lacks a type for media channels, so handlers check the channel's type themselves.
export const CHANNEL_OPTION: Option = {
  type: Type.Channel,
  name: 'channel',
  ...describe('whichChannel'),
  required: true,
};
