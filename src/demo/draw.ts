import { styleText } from 'node:util';
import { ButtonStyle, ComponentType } from 'discord.js';
import { componentsOn } from '../fake-discord/member.ts';
import type { Message, Shown, World } from '../fake-discord/world.ts';

type Style = Parameters<typeof styleText>[0];

const MARKDOWN = /\\([^\w\s]|_)|\*\*((?:\\.|[^\\])+?)\*\*|`([^`]+)`|<([@#])&?(\d+)>|<t:(\d+):(\w)>|<(\/[\w -]+):\d+>/g;
const BUTTON_COLOURS: Partial<Record<ButtonStyle, Style>> = {
  [ButtonStyle.Primary]: 'blueBright',
  [ButtonStyle.Danger]: 'red',
};

/** Draws what the bot shows as lines for a terminal. */
export class TerminalRenderer {
  readonly #world: World;
  readonly #hasColour: boolean;
  readonly #now: () => number;

  constructor(world: World, hasColour: boolean, now: () => number) {
    this.#world = world;
    this.#hasColour = hasColour;
    this.#now = now;
  }

  paint(style: Style, text: string): string {
    return this.#hasColour ? styleText(style, text, { validateStream: false }) : text;
  }

  draw({ message, modal, isEdit }: Shown): string {
    const labels = modal?.components.flatMap((part) => (part.type === ComponentType.Label ? [part.label] : []));
    const lines = [
      ...(modal ? [`${this.paint('bold', modal.title)}: ${labels?.join(', ')}`] : []),
      ...(message ? this.#messageLines(message) : []),
      ...(isEdit ? [this.paint('dim', '(edited)')] : []),
      ...(message?.onlyFor ? [this.paint('dim', `(only ${message.onlyFor.username} can see this)`)] : []),
    ];
    return lines.map((line) => `  ${line}`.trimEnd()).join('\n');
  }

  #messageLines(message: Message): string[] {
    const { content, embeds = [], files = [] } = message;
    const controls = componentsOn(message).map((control) => {
      if ('options' in control) return this.paint('dim', `▾ ${control.options.map(({ value }) => value).join(' ')}`);
      return 'label' in control ? this.paint(BUTTON_COLOURS[control.style] ?? 'white', `[${control.label}]`) : '';
    });
    const embedLines = embeds.flatMap(({ title, description, footer }) => [
      ...this.#markdown(title && `**${title}**`),
      ...this.#markdown(description),
      ...this.#markdown(footer && `-# ${footer.text}`),
    ]);
    return [
      ...this.#markdown(content),
      ...embedLines.map((line) => `${this.paint('blueBright', '┃')} ${line}`),
      ...files.flatMap(({ name, bytes }) => [`📎 ${name}`, ...String(bytes).trim().split(/\r?\n/)]),
      ...(controls.length > 0 ? [controls.join(' ')] : []),
    ];
  }

  #markdown(text: string | undefined): string[] {
    if (!text) return [];
    return text
      .split('\n')
      .map((line) => (line.startsWith('-# ') ? this.paint('dim', this.#inline(line.slice(3))) : this.#inline(line)));
  }

  #fromNow(unixSeconds: number): string {
    const seconds = Math.round(unixSeconds - this.#now() / 1000);
    const words = new Intl.RelativeTimeFormat('en');
    return Math.abs(seconds) <= 120
      ? words.format(seconds, 'second')
      : words.format(Math.round(seconds / 60), 'minute');
  }

  #inline(line: string): string {
    return line.replace(MARKDOWN, (_, escaped, bold, code, sigil, id, seconds, style, command) => {
      if (escaped) return escaped;
      if (bold) return this.paint('bold', this.#inline(bold));
      if (code || command) return this.paint('cyan', code ?? command);
      if (seconds) return style === 'R' ? this.#fromNow(seconds) : new Date(seconds * 1000).toLocaleString('en');
      const { users, channels, roles } = this.#world;
      const name = users.get(id)?.username ?? (channels.get(id) ?? roles.find((role) => role.id === id))?.name;
      return this.paint('magenta', `${sigil}${name ?? 'unknown'}`);
    });
  }
}
