import { channelMention, ApplicationCommandOptionType as Type } from 'discord.js';
import {
  disableStandingRace,
  enableStandingRace,
  endChampionRole,
  setChampionRole,
  setDigest,
} from '../../src/actions/events.ts';
import { showSettings } from '../../src/actions/settings.ts';
import { type Command, describe, type SlashRequest } from '../../src/bot/inbox/command.ts';
import { isPermittedToPost } from '../../src/discord/permissions.ts';
import { obstacleToChoosing } from '../../src/discord/roles.ts';
import { RACE_MAX } from '../../src/game/race.ts';
import { isPreset, PRESET_MODES } from '../../src/game/rules.ts';
import { unfitRole } from '../../src/views/roles.ts';
import { note } from '../../src/views/view.ts';
import { CHANNEL_OPTION, integerOption, modeOption, ROLE_OPTION } from '../options.ts';

const EVENT_OPTIONS = [
  CHANNEL_OPTION,
  { type: Type.Boolean, name: 'enabled', ...describe('enabled'), required: true },
] as const;

/** Explains why a channel cannot hold an event. Threads are refused because Discord archives them. */
function problemWith({ interaction, context, text }: SlashRequest): string | undefined {
  const channel = interaction.options.getChannel('channel', true);
  if (!channel.isTextBased() || channel.isThread()) return text.events.notATextChannel;
  return isPermittedToPost(context.client, channel.id) ? undefined : text.events.cannotPost(channelMention(channel.id));
}

export const standingRace: Command = {
  name: 'standing-race',
  description: 'standingRace',
  options: [...EVENT_OPTIONS, integerOption('max', RACE_MAX)],

  async run(request) {
    const { deps, actor, interaction, answer, reply } = request;
    const { options } = interaction;
    const { id } = options.getChannel('channel', true);
    if (!options.getBoolean('enabled', true)) return answer(await disableStandingRace(deps, actor, id));
    const objection = problemWith(request);
    if (objection) return reply(note(objection));
    await answer(await enableStandingRace(deps, actor, id, options.getInteger('max') ?? undefined));
  },
};

export const digest: Command = {
  name: 'digest',
  description: 'digest',
  options: EVENT_OPTIONS,

  async run(request) {
    const { deps, actor, interaction, answer, reply } = request;
    const isEnabled = interaction.options.getBoolean('enabled', true);
    const objection = isEnabled && problemWith(request);
    if (objection) return reply(note(objection));
    await answer(await setDigest(deps, actor, interaction.options.getChannel('channel', true).id, isEnabled));
  },
};

export const champion: Command = {
  name: 'champion',
  description: 'champion',
  options: [ROLE_OPTION, modeOption(PRESET_MODES)],

  async run({ deps, actor, interaction: { options, member }, text, answer, reply }) {
    const named = options.getRole('role');
    const mode = options.getString('mode');
    if (!named && !mode) return answer(await endChampionRole(deps, actor));
    const preset = mode ?? 'normal';
    if (!isPreset(preset)) return reply(note(text.refusals['no-weekly-board']));
    const roleId = named?.id ?? (await showSettings(deps, actor)).champion?.roleId;
    if (!roleId) return reply(note(text.events.nameARole));
    const obstacle = obstacleToChoosing(member, roleId);
    if (obstacle) return reply(note(unfitRole(roleId, obstacle, text)));
    await answer(await setChampionRole(deps, actor, roleId, preset));
  },
};
