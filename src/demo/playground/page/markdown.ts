import { parse } from 'discord-markdown-parser';
import type { Action, ChannelView } from '../protocol.ts';
import { element } from './dom.ts';

type Token = ReturnType<typeof parse>[number];

/** What a drawn message needs from the page around it. */
export interface PageContext {
  readonly names: ChannelView['names'];
  act(action: Action): void;
  fillBox(line: string): void;
}

const TAGS: Readonly<Record<string, 'strong' | 'em' | 'u' | 's' | 'code'>> = {
  strong: 'strong',
  heading: 'strong',
  em: 'em',
  underline: 'u',
  strikethrough: 's',
  inlineCode: 'code',
  codeBlock: 'code',
};

/** Parses each line separately, because the parser misses subtext that follows other subtext. */
export function drawMarkdown(text: string, page: PageContext): HTMLElement[] {
  return (text.match(/^(?:```[\s\S]+?```|.)*$/gm) ?? []).map((line) => {
    const [, quote, subtext, rest = ''] = /^(> )?(-# )?(.*)$/s.exec(line) ?? [];
    const className = ['line', quote && 'quote', subtext && 'subtext'].filter(Boolean).join(' ');
    return keepingRangesWhole(element('div', { className }, ...drawTokens(parse(rest, 'extended'), page)));
  });
}

const RANGE = /(\d[\d.,]*–\d(?:[\d.,]*\d)?)/;

/** A browser may break a line after the dash of a range, which would then read as two numbers. */
function keepingRangesWhole(line: HTMLElement): HTMLElement {
  line.normalize();
  const texts = [line, ...line.querySelectorAll('*')]
    .flatMap(({ childNodes }) => [...childNodes])
    .filter((node) => node instanceof Text);
  for (const text of texts) {
    const pieces = text.data.split(RANGE);
    text.replaceWith(
      ...pieces.map((piece, index) => (index % 2 === 1 ? element('span', { className: 'range' }, piece) : piece)),
    );
  }
  return line;
}

function drawTokens(content: readonly Token[] | string, page: PageContext): (Node | string)[] {
  return typeof content === 'string' ? [content] : content.map((token) => drawToken(token, page));
}

function drawToken(token: Token, page: PageContext): Node | string {
  const children = drawTokens(token.content ?? token.name ?? '', page);
  switch (token.type) {
    case 'user':
    case 'role':
    case 'channel':
      return element('span', { className: 'mention' }, page.names[token.id] ?? '@unknown');
    case 'everyone':
    case 'here':
      return `@${token.type}`;
    case 'slashCommand': {
      const command = `/${token.fullName}`;
      return element('button', { className: 'mention', onclick: () => page.fillBox(`${command} `) }, command);
    }
    case 'timestamp': {
      const time = element('time');
      Object.assign(time.dataset, { at: token.timestamp * 1000, style: token.format ?? 'f' });
      return time;
    }
    case 'link':
    case 'url':
    case 'autolink':
      if (!/^https?:\/\//.test(token.target)) return element('span', {}, ...children);
      return element('a', { href: token.target, target: '_blank', rel: 'noreferrer' }, ...children);
    case 'text':
      return String(token.content);
    default:
      return element(TAGS[token.type] ?? 'span', {}, ...children);
  }
}
