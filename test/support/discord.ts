import { expect, onTestFinished } from 'vitest';
import { FakeDiscord } from '../../src/fake-discord/fake-discord.ts';
import { componentsOn } from '../../src/fake-discord/member.ts';

/** What a reader sees: no bold or code marks, and mentions as @name and #name. */
function readable(shown, world) {
  const { message } = shown;
  const embeds = message?.embeds?.flatMap((embed) => [embed.title, embed.description, embed.footer?.text]) ?? [];
  const raw = [message?.content, ...embeds].filter(Boolean).join('\n');
  const text = raw
    .replace(/(?<!\\)(\*\*|`)/g, '')
    .replace(/<(\/[\w -]+):\d+>/g, '$1')
    .replace(/<@(\d+)>/g, (_, id) => `@${world.users.get(id)?.username}`)
    .replace(/<@&(\d+)>/g, (_, id) => `@${world.roles.find((role) => role.id === id)?.name}`)
    .replace(/<#(\d+)>/g, (_, id) => `#${world.channels.get(id)?.name}`);
  // A miss as it would read without its number line.
  const brief = text.replace(/\n\S+ [█░]+ \S+(?= · )/g, '');
  const buttons = message ? componentsOn(message).flatMap(({ label }) => label ?? []) : [];
  return { ...shown, raw, text, brief, buttons, isPrivate: Boolean(message?.onlyFor) };
}

/** A fake Discord with one channel. The test fails if the bot sends anything that Discord would refuse. */
export async function startDiscord({ locale, ...options } = {}) {
  const discord = await FakeDiscord.start(options);
  const guild = discord.addGuild(locale);
  const table = { discord, guild, channel: discord.addChannel(guild), shown: [], calls: [], refusals: [] };
  discord.on('shown', (shown) => table.shown.push(readable(shown, discord.world)));
  discord.on('answered', (call) => table.calls.push(call));
  discord.on('refused', (reason) => table.refusals.push(reason));
  onTestFinished(() => {
    discord.close();
    expect(table.refusals).toEqual([]);
  });
  return table;
}

/** A member whose every move resolves to the answer. `answerTo` decides how long to wait for one. */
export function playerAt(table, user, channel, answerTo) {
  const member = table.discord.member(user, channel);
  const player = {
    member,
    user,
    in: (other) => playerAt(table, user, other, answerTo),
    say: (content, fields) => answerTo(() => member.type(String(content), fields)),
    slash: (line) => answerTo(() => member.slash(line)),
    press: ({ message }, label) => answerTo(() => member.press(message, label)),
    pick: ({ message }, value) => answerTo(() => member.pick(message, value)),
    submit: (form, value) => answerTo(() => member.submit(form, String(value))),
    /** Presses Guess, and fills in the form if one opens. */
    async enter(card, value) {
      const answer = await player.press(card, 'Guess');
      return answer.modal ? player.submit(answer, value) : answer;
    },
  };
  return player;
}

/** The lines of a message's first board, less their medals and the words after a weekly total. */
export const rowsOf = ({ text }) =>
  [...text.split('\n\nThis week\n')[0].matchAll(/^(?:🥇|🥈|🥉|#\d+) (.*)$/gmu)].map(([, row]) =>
    row.replace(' points in total', ''),
  );

/** Matches a private answer that holds these words. */
export const note = (words) => ({ isPrivate: true, text: expect.stringContaining(words) });
