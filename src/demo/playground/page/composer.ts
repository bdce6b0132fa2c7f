import type { Action, Result, Suggestion } from '../protocol.ts';
import { byId, element } from './dom.ts';

/** The message box and its suggestions. */
export class Composer {
  readonly #box = byId('box', HTMLInputElement);
  readonly #list = byId('suggestions', HTMLDivElement);
  readonly #act: (action: Action) => Promise<Result>;
  #suggestions: readonly Suggestion[] = [];
  /** No suggestion is highlighted until an arrow key is pressed, so that Enter sends what was typed. */
  #chosen: number | undefined;

  constructor(act: (action: Action) => Promise<Result>) {
    this.#act = act;
    this.#box.oninput = () => this.#suggest();
    this.#box.onkeydown = (event) => this.#onKey(event);
    this.#box.onblur = () => this.#show([]);
    // The box keeps the focus while a suggestion is clicked.
    this.#list.onmousedown = (event) => event.preventDefault();
    byId('composer', HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      void this.#send();
    };
  }

  fill(line: string): void {
    this.#box.value = line;
    this.#box.focus();
    void this.#suggest();
  }

  async #send(): Promise<void> {
    const line = this.#box.value;
    if (!line.trim()) return;
    this.fill('');
    const { error } = await this.#act({ kind: 'send', line });
    if (error && !this.#box.value) this.fill(line);
  }

  async #suggest(): Promise<void> {
    const line = this.#box.value;
    // The old rows stay visible until new ones arrive, to avoid flicker, but the keyboard cannot select them.
    this.#suggestions = [];
    const { suggestions = [] } = /^\/|@/.test(line) ? await this.#act({ kind: 'suggest', line }) : {};
    if (line === this.#box.value && document.activeElement === this.#box) this.#show(suggestions);
  }

  #onKey(event: KeyboardEvent): void {
    const count = this.#suggestions.length;
    if (count === 0 || event.isComposing) return;
    const chosen = this.#chosen;
    const accepted = this.#acceptedBy(event);
    if (accepted) this.fill(accepted.line);
    else if (event.key === 'ArrowDown') this.#show(this.#suggestions, ((chosen ?? -1) + 1) % count);
    else if (event.key === 'ArrowUp') this.#show(this.#suggestions, ((chosen ?? 0) + count - 1) % count);
    else if (event.key === 'Escape') this.#show([]);
    else return;
    event.preventDefault();
  }

  /**
   * Returns the suggestion that a key accepts. With none highlighted, Tab completes a partly typed word, and otherwise
   * leaves the box.
   */
  #acceptedBy({ key, shiftKey }: KeyboardEvent): Suggestion | undefined {
    const isTab = key === 'Tab' && !shiftKey;
    if (this.#chosen !== undefined) return isTab || key === 'Enter' ? this.#suggestions[this.#chosen] : undefined;
    const [first] = this.#suggestions;
    const line = this.#box.value;
    return isTab && /[^\s:]$/.test(line) && first?.line !== line ? first : undefined;
  }

  #show(suggestions: readonly Suggestion[], chosen?: number): void {
    this.#suggestions = suggestions;
    this.#chosen = chosen;
    const rows = suggestions.map(({ label, detail = '', line }, index) =>
      element(
        'div',
        {
          id: `suggestion-${index}`,
          role: 'option',
          ariaSelected: String(index === chosen),
          onclick: () => this.fill(line),
        },
        element('div', {}, label),
        element('div', { className: 'subtext' }, detail),
      ),
    );
    this.#list.replaceChildren(...rows);
    this.#box.ariaExpanded = String(rows.length > 0);
    this.#box.setAttribute('aria-activedescendant', chosen === undefined ? '' : `suggestion-${chosen}`);
    rows[chosen ?? 0]?.scrollIntoView({ block: 'nearest' });
  }
}
