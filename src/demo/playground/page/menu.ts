import { ignoreSecondTap } from './focus.ts';

const STEPS: Readonly<Record<string, number>> = {
  ArrowDown: 1,
  ArrowRight: 1,
  PageDown: 5,
  End: Number.POSITIVE_INFINITY,
  ArrowUp: -1,
  ArrowLeft: -1,
  PageUp: -5,
  Home: Number.NEGATIVE_INFINITY,
};

/**
 * Calls `use` when an option is picked, then resets the menu. The first option is the menu's label. Browsers normally
 * pick an option at every arrow key; here the arrows only move, and Enter or Space picks.
 */
export function onPick(menu: HTMLSelectElement, use: (value: string) => void): void {
  const initialValue = menu.value;
  const reset = (): void => {
    menu.value = initialValue;
  };
  const pick = (): void => {
    use(menu.value);
    ignoreSecondTap();
    reset();
  };
  menu.onchange = pick;
  // Reset first, or a click on the option that the arrow keys reached would fire no change event.
  menu.onpointerdown = reset;
  menu.onblur = reset;
  menu.onkeydown = (event) => {
    if (event.target !== menu) return;
    const step = STEPS[event.key];
    if (step) menu.selectedIndex = Math.max(1, Math.min(menu.selectedIndex + step, menu.length - 1));
    else if (['Enter', ' '].includes(event.key) && menu.value !== initialValue) pick();
    else if (event.key === 'Escape') reset();
    else return;
    event.preventDefault();
  };
}
