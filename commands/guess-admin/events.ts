import { type GuildBasedChannel, ApplicationCommandOptionType as Type } from 'discord.js';
import {
  disableStandingRace,
  enableStandingRace,
  endChampionRole,
  setChampionRole,
  setDigest,
} from '../../src/actions/events.ts';
import { showSettings } from '../../src/actions/settings.ts';
import { describe, type SlashRequest } from '../../src/bot/inbox/command.ts';
import { obstaclesIn } from '../../src/discord/permissions.ts';
import { obstacleToChoosing } from '../../src/discord/roles.ts';
import { RACE_MAX } from '../../src/game/race.ts';
import { hasWeeklyBoard, WEEKLY_MODES } from '../../src/game/rules.ts';
import { cannotPostIn } from '../../src/views/obstacles.ts';
import { unfitRole } from '../../src/views/roles.ts';
import { note } from '../../src/views/view.ts';
import { CHANNEL_OPTION, integerOption, modeOption, ROLE_OPTION, withOptions } from '../options.ts';

const EVENT_OPTIONS = [
  CHANNEL_OPTION,
  { type: Type.Boolean, name: 'enabled', ...describe('enabled'), required: true },
] as const;

/** Explains why a channel cannot hold an event. Threads are refused because Discord archives them. */
function problemWith({ context, text }: SlashRequest, channel: GuildBasedChannel): string | undefined {
  if (!channel.isTextBased() || channel.isThread()) return text.events.notATextChannel;
  return cannotPostIn(channel.id, obstaclesIn(context.client, channel.id), text);
}

export const standingRace = withOptions({
  name: 'standing-race',
  description: 'standingRace',
  options: [...EVENT_OPTIONS, integerOption('max', RACE_MAX)],

  async run(request, { channel, enabled, max }) {
    const { deps, actor, answer, reply } = request;
    if (!enabled) return answer(await disableStandingRace(deps, actor, channel.id));
    const problem = problemWith(request, channel);
    if (problem) return reply(note(problem));
    await answer(await enableStandingRace(deps, actor, channel.id, max));
  },
});

export const digest = withOptions({
  name: 'digest',
  description: 'digest',
  options: EVENT_OPTIONS,

  async run(request, { channel, enabled }) {
    const { deps, actor, answer, reply } = request;
    const problem = enabled && problemWith(request, channel);
    if (problem) return reply(note(problem));
    await answer(await setDigest(deps, actor, channel.id, enabled));
  },
});

export const champion = withOptions({
  name: 'champion',
  description: 'champion',
  options: [ROLE_OPTION, modeOption(WEEKLY_MODES)],

  async run({ deps, actor, interaction: { member }, text, answer, reply }, { role, mode }) {
    const { champion: current } = await showSettings(deps, actor);
    if (!role && !mode) return answer({ kind: 'champion-shown', champion: current });
    const chosenMode = mode ?? current?.mode ?? 'normal';
    if (!hasWeeklyBoard(chosenMode)) return reply(note(text.refusals['no-weekly-board']));
    const roleId = role?.id ?? current?.roleId;
    if (!roleId) return reply(note(text.events.nameARole));
    const obstacle = obstacleToChoosing(member, roleId);
    if (obstacle) return reply(note(unfitRole(roleId, obstacle, text)));
    await answer(await setChampionRole(deps, actor, roleId, chosenMode));
  },
  components: {
    'champion-off': async ({ deps, actor, replace }) => replace(await endChampionRole(deps, actor)),
  },
});
