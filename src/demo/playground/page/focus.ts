import { byId } from './dom.ts';

const box = byId('box', HTMLInputElement);

/** Not on a touch screen, where its keyboard would cover the answer. */
export function focusBox(): void {
  if (!matchMedia('(pointer: coarse)').matches) box.focus();
}

/** As in Discord, what is typed anywhere lands in the box. An open dialog keeps its own keys. */
export function typeIntoBox({ key, ctrlKey, metaKey }: KeyboardEvent): void {
  if (/^\S$/u.test(key) && !ctrlKey && !metaKey) box.focus();
}

/** Hands on the focus of a control that has been removed: to its like on the redrawn card, its first, or the box. */
export async function passFocus(lost: Element): Promise<void> {
  const { id } = lost.closest('discord-message') ?? {};
  const post = [...document.querySelectorAll('discord-message')].find((one) => one.id === id);
  // Its controls cannot take the focus until it has drawn itself.
  await post?.updateComplete;
  const controls = [...(post?.querySelectorAll<HTMLElement>('[name]') ?? [])];
  const name = lost.closest('[name]')?.getAttribute('name');
  const heir = controls.find((control) => control.getAttribute('name') === name) ?? controls[0];
  if (heir) heir.focus({ preventScroll: true });
  else focusBox();
}
