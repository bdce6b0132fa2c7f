export const isMessage = ({ path }) => path.endsWith('/messages');
export const isFollowUp = ({ path }) => path.startsWith('/webhooks');
export const isCallback = ({ path }) => path.endsWith('/callback');
export const isRoleChange = ({ path }) => path.includes('/roles/');

export const FORBIDDEN = { status: 403, code: 50013 };

export function failNext(game, times, matches, fault) {
  let left = times;
  game.discord.fault = (call) => matches(call) && left-- > 0 && fault;
}
