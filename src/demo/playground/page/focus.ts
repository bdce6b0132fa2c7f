import { byId } from './dom.ts';

const DOUBLE_TAP_MS = 500;
const box = byId('box', HTMLInputElement);

/** Focuses the message box, except on a touch screen, where the on-screen keyboard would cover the reply. */
export function focusBox(): void {
  if (!matchMedia('(pointer: coarse)').matches) box.focus();
}

/** As in Discord, typing anywhere goes to the message box, unless a dialog is open. */
export function typeIntoBox({ key, ctrlKey, metaKey }: KeyboardEvent): void {
  if (!/^\S$/u.test(key) || ctrlKey || metaKey) return;
  // A menu has no method that closes its list, but inserting the menu again does.
  const menu = document.activeElement?.closest('select');
  menu?.parentNode?.insertBefore(menu, menu.nextSibling);
  box.focus();
}

/** Any tap may move the page or uncover it. The second tap of a double tap would then press what came under it. */
export function ignoreSecondTap(): void {
  document.body.classList.add('just-tapped');
  setTimeout(() => document.body.classList.remove('just-tapped'), DOUBLE_TAP_MS);
}

/** A key that is held down must not use a button or a menu again, because each use can cost a guess. */
export function ignoreHeldKey(event: KeyboardEvent): void {
  const isActivating = event.key === 'Enter' || (event.key === ' ' && !(event.target instanceof HTMLInputElement));
  if (!event.repeat || !isActivating) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Moves the focus from a removed control to its replacement, or else to the message's first control or the box. */
export async function passFocus(lost: Element): Promise<void> {
  const { id } = lost.closest('discord-message') ?? {};
  const post = [...document.querySelectorAll('discord-message')].find((one) => one.id === id);
  // The message's controls cannot be focused until it has rendered.
  await post?.updateComplete;
  const controls = [...(post?.querySelectorAll<HTMLElement>('[name]') ?? [])];
  const name = lost.closest('[name]')?.getAttribute('name');
  const successor = controls.find((control) => control.getAttribute('name') === name) ?? controls[0];
  if (successor) successor.focus({ preventScroll: true });
  else focusBox();
}
