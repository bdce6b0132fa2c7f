import type { Action, ChannelView, Form, Result } from '../protocol.ts';
import { drawChannel, scrollToNewest, scrollToPost, scrollToTopOfNewest } from './channel.ts';
import { Composer } from './composer.ts';
import { byId } from './dom.ts';
import { focusBox, ignoreHeldKey, ignoreSecondTap, typeIntoBox } from './focus.ts';
import { onPick } from './menu.ts';

const POLL_MS = 500;
const STOPPED = 'The playground has stopped. Start it again in the terminal.';

const member = byId('member', HTMLSelectElement);
const channel = byId('channel', HTMLSelectElement);
const errorLine = byId('error', HTMLParagraphElement);
const modal = byId('modal', HTMLDialogElement);
const composer = new Composer(act);

let queue: Promise<unknown> = Promise.resolve();
let pending = 0;

const seat = (): string => String(new URLSearchParams({ member: member.value, channel: channel.value }));

/** Requests go in order, so that an older view never replaces a newer one. */
function enqueue(task: () => Promise<Result>): Promise<Result> {
  const result = queue.then(task).catch((): Result => {
    errorLine.textContent = STOPPED;
    return { error: STOPPED };
  });
  queue = result;
  return result;
}

async function whileBusy(task: () => Promise<Result>): Promise<Result> {
  pending++;
  document.body.ariaBusy = 'true';
  const result = await enqueue(task);
  document.body.ariaBusy = String(--pending > 0);
  return result;
}

async function refresh(): Promise<Result> {
  const view: ChannelView = await (await fetch(`view?${seat()}`)).json();
  await drawChannel(view, { names: view.names, act, fillBox: (line) => composer.fill(line) });
  if (errorLine.textContent === STOPPED) errorLine.textContent = '';
  return {};
}

function act(action: Action): Promise<Result> {
  const address = `act?${seat()}`;
  return whileBusy(async () => {
    const result: Result = await (await fetch(address, { method: 'POST', body: JSON.stringify(action) })).json();
    if (action.kind === 'suggest') return result;
    errorLine.textContent = result.error ?? '';
    await refresh();
    if (result.form) openForm(result.form);
    else if (result.updatedId) scrollToPost(result.updatedId);
    else if (action.kind !== 'dismiss') {
      scrollToNewest();
      // After sending, the focus is in the box already, or has been moved on purpose.
      if (action.kind !== 'send') focusBox();
    }
    return result;
  });
}

function openForm({ id, title, label }: Form): void {
  const field = byId('modal-field', HTMLInputElement);
  field.value = '';
  byId('modal-title', HTMLHeadingElement).textContent = title;
  byId('modal-label', HTMLLabelElement).textContent = label;
  byId('modal-form', HTMLFormElement).onsubmit = () => void act({ kind: 'submit', formId: id, value: field.value });
  modal.showModal();
}

/** Saves the member and the channel in the URL, so that a reload keeps them and each tab has its own. */
function applySeat(): void {
  history.replaceState(null, '', `?${seat()}`);
  void whileBusy(refresh).then(scrollToTopOfNewest);
}

async function poll(): Promise<void> {
  await enqueue(refresh);
  setTimeout(poll, POLL_MS);
}

for (const select of [member, channel]) {
  select.value = new URLSearchParams(location.search).get(select.id) ?? '';
  if (!select.value) select.selectedIndex = 0;
  select.onchange = applySeat;
}
onPick(byId('skip', HTMLSelectElement), (minutes) => act({ kind: 'skip', minutes: Number(minutes) || undefined }));
for (const starter of byId('starters', HTMLDivElement).querySelectorAll('button')) {
  starter.onclick = () => {
    focusBox();
    void act({ kind: 'send', line: starter.textContent });
  };
}
byId('reset', HTMLButtonElement).onclick = () => byId('confirm', HTMLDialogElement).showModal();
byId('erase', HTMLButtonElement).onclick = () => act({ kind: 'reset' });
byId('modal-cancel', HTMLButtonElement).onclick = () => modal.close();
document.onkeydown = typeIntoBox;
document.addEventListener('keydown', ignoreHeldKey, { capture: true });
// A click that a key caused has no `detail`. A tap that opens a menu moves nothing, and the next tap is for its list.
document.addEventListener(
  'click',
  ({ detail, target }) => detail > 0 && !(target instanceof HTMLSelectElement) && ignoreSecondTap(),
);
focusBox();
applySeat();
void poll();
