import { ChannelType, ApplicationCommandOptionType as Type } from 'discord.js';
import { allowChannel, setLanguage, setTimeZone, showSettings } from '../../src/actions/settings.ts';
import { type Command, choice, describe } from '../../src/bot/inbox/command.ts';
import { lacksAt, obstaclesIn } from '../../src/discord/permissions.ts';
import { obstacleToGiving } from '../../src/discord/roles.ts';
import { zonesMatching } from '../../src/game/time-zones.ts';
import { LANGUAGES } from '../../src/text/index.ts';
import { settingsView } from '../../src/views/settings.ts';
import { note } from '../../src/views/view.ts';
import { CHANNEL_OPTION, withOptions } from '../options.ts';

const AUTOMATIC = 'auto';

export const settings: Command = {
  name: 'settings',
  description: 'settings',

  async run({ deps, actor, interaction, context, audience, reply }) {
    const current = await showSettings(deps, actor);
    const { standingRaces, digestChannelId, champion } = current;
    const eventChannels = new Set(standingRaces.map(({ channelId }) => channelId).concat(digestChannelId ?? []));
    const problems = {
      here: lacksAt(interaction),
      hasIntent: context.hasMessageContent,
      eventChannels: new Map([...eventChannels].map((id) => [id, obstaclesIn(context.client, id)])),
      championObstacle: champion && obstacleToGiving(interaction.guild, champion.roleId),
    };
    await reply(settingsView(current, problems, audience));
  },
};

export const channel = withOptions({
  name: 'channel',
  description: 'channel',
  options: [CHANNEL_OPTION, { type: Type.Boolean, name: 'allowed', ...describe('allowed'), required: true }],

  async run({ deps, actor, text, answer, reply }, { channel: chosen, allowed }) {
    if (chosen.type === ChannelType.GuildCategory || chosen.isThread()) return reply(note(text.admin.notAChannel));
    await answer(await allowChannel(deps, actor, chosen.id, allowed));
  },
});

export const timezone = withOptions({
  name: 'timezone',
  description: 'timezone',
  options: [{ type: Type.String, name: 'zone', ...describe('zone'), required: true, autocomplete: true }],
  suggest: zonesMatching,

  async run({ deps, actor, answer }, { zone }) {
    await answer(await setTimeZone(deps, actor, zone));
  },
});

export const language = withOptions({
  name: 'language',
  description: 'language',
  options: [
    {
      type: Type.String,
      name: 'language',
      ...describe('whichLanguage'),
      required: true,
      choices: [
        ...LANGUAGES.map(({ name, locales }) => ({ name, value: locales[0] })),
        choice(AUTOMATIC, (text) => text.admin.automatic),
      ],
    },
  ],

  async run({ deps, actor, text, answer, reply }, { language: chosen }) {
    const locale = LANGUAGES.find(({ locales }) => locales[0] === chosen)?.locales[0];
    if (!locale && chosen !== AUTOMATIC) return reply(note(text.notes.unknown));
    await answer(await setLanguage(deps, actor, locale));
  },
});
