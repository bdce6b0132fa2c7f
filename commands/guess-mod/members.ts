import {
  blockMember,
  removeMember,
  showBlocked,
  showLog,
  stopInChannel,
  stopMember,
  unblockMember,
} from '../../src/actions/moderation.ts';
import type { Command, SlashRequest } from '../../src/bot/inbox/command.ts';
import { note } from '../../src/views/view.ts';
import { MEMBER_OPTION, required, withOptions } from '../options.ts';

/** Moderators may not name themselves, because they could escape a round or lift their own block. */
async function actOn(
  { deps, actor, text, isStaff, answer, reply }: SlashRequest,
  userId: string,
  action: typeof removeMember,
): Promise<void> {
  if (userId === actor.userId && !isStaff('managers')) return reply(note(text.notes.notOnYourself));
  await answer(await action(deps, actor, userId));
}

export const stop = withOptions({
  name: 'stop',
  description: 'stop',
  options: [MEMBER_OPTION],
  async run(request, { member }) {
    const { deps, actor, answer } = request;
    await (member ? actOn(request, member.id, stopMember) : answer(await stopInChannel(deps, actor)));
  },
});

function memberCommand(name: 'remove' | 'unblock', action: typeof removeMember): Command {
  return withOptions({
    name,
    description: name,
    options: [required(MEMBER_OPTION)],
    run: (request, { member }) => actOn(request, member.id, action),
  });
}

export const remove = memberCommand('remove', removeMember);
export const unblock = memberCommand('unblock', unblockMember);

export const block = withOptions({
  name: 'block',
  description: 'block',
  options: [required(MEMBER_OPTION)],
  run: (request, { member }) =>
    member.bot ? request.reply(note(request.text.notes.botsDoNotPlay)) : actOn(request, member.id, blockMember),
});

export const blocked: Command = {
  name: 'blocked',
  description: 'blocked',
  async run({ deps, actor, answer }) {
    await answer(await showBlocked(deps, actor));
  },
};

export const log: Command = {
  name: 'log',
  description: 'log',
  async run({ deps, actor, answer }) {
    await answer(await showLog(deps, actor));
  },
};
