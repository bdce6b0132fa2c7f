import {
  type CommandInteractionOption,
  type GuildBasedChannel,
  type APIApplicationCommandBasicOption as Option,
  type Role,
  ApplicationCommandOptionType as Type,
} from 'discord.js';
import { type Command, choice, describe, type Leaf, type SlashRequest } from '../src/bot/inbox/command.ts';
import type { Range } from '../src/game/range.ts';
import { MODES, type Mode } from '../src/game/rules.ts';

interface ValueTypes {
  [Type.String]: string;
  [Type.Integer]: number;
  [Type.Boolean]: boolean;
  [Type.User]: { readonly id: string; readonly bot: boolean; readonly name: string };
  [Type.Channel]: GuildBasedChannel;
  [Type.Role]: Role;
}

type OptionOf<T extends keyof ValueTypes, Name extends string> = Option & { type: T; name: Name };
type AnyOption = OptionOf<keyof ValueTypes, string>;

/** What a member gave for each option, by the option's name. */
type Values<Options extends readonly AnyOption[]> = {
  readonly [O in Options[number] as O['name']]:
    | ValueTypes[O['type']]
    | (O extends { required: true } ? never : undefined);
};

/** Defines a command whose handler gets its options as a typed object, so that a misspelt name does not compile. */
export function withOptions<const Options extends readonly AnyOption[]>(
  command: Omit<Leaf, 'options' | 'run'> & {
    readonly options: Options;
    run(request: SlashRequest, values: Values<Options>): Promise<void>;
  },
): Command {
  function run(request: SlashRequest): Promise<void> {
    const { options } = request.interaction;
    const values = command.options.map(({ name, required }) => [name, chosenIn(options.get(name, required))]);
    return command.run(request, Object.fromEntries(values));
  }
  return { ...command, run };
}

function chosenIn(option: Omit<CommandInteractionOption<'cached'>, 'name'> | null): unknown {
  const { user, member, channel, role, value } = option ?? {};
  return user ? { id: user.id, bot: user.bot, name: (member ?? user).displayName } : (channel ?? role ?? value);
}

export const required = <O extends Option>(option: O): O & { required: true } => ({ ...option, required: true });

export const integerOption = <Name extends 'max' | 'guesses' | 'minutes' | 'winners'>(
  name: Name,
  { low, high }: Range,
): OptionOf<Type.Integer, Name> => ({ type: Type.Integer, name, ...describe(name), min_value: low, max_value: high });

export const ROLE_OPTION = { type: Type.Role, name: 'role', ...describe('role') } as const;

export const MEMBER_OPTION = { type: Type.User, name: 'member', ...describe('member') } as const;

export const modeOption = (modes: readonly Mode[] = MODES): OptionOf<Type.String, 'mode'> => ({
  type: Type.String,
  name: 'mode',
  ...describe('mode'),
  choices: modes.map((mode) => choice(mode, (text) => text.modes[mode])),
});

// Discord's API description lacks a type for media channels, so handlers check the channel's type themselves.
export const CHANNEL_OPTION = {
  type: Type.Channel,
  name: 'channel',
  ...describe('whichChannel'),
  required: true,
} as const;
