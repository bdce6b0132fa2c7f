import { mustEqual } from '../checks/breach.ts';
import { cannotPostIn, privately, refusal, timestamp } from './answers.ts';

/** The answer that lists every setting, after an optional remark. */
export function showSettings(server, remark = () => false) {
  const {
    allowedChannels,
    calendar: { zone },
    digests: { channel: digest },
    roles: { champion },
  } = server;
  const races = server.channels
    .filter(({ standing }) => standing)
    .map(({ name, standing }) => [name, { low: 1, high: standing.max }]);
  const says = (t) => [
    remark(t),
    t.admin.channels(allowedChannels.join(' ') || t.admin.everywhere),
    t.admin.timeZone(`\`${zone}\``),
    races.map((race) => t.events.standing(...race)),
    digest && t.events.digest(digest),
    champion && t.events.champion(`@${champion.role}`, t.modes[champion.mode]),
  ];
  const channels = [...allowedChannels, ...races.map(([name]) => name), digest ?? []].flat();
  const check = ({ text }) =>
    mustEqual(
      new Set(text.replace(/⚠️.*/g, '').match(/#[a-z]\w+/g)),
      new Set(channels),
      'the settings name the wrong channels',
    );
  return privately(says, { check });
}

const saved = (server, remark) => showSettings(server, (t) => [t.admin.saved, remark?.(t)]);

export function allowChannel(server, { channel, allowed }) {
  const { allowedChannels } = server;
  if (allowed === 'false' && allowedChannels.length === 0) return refusal('no-channel-list');
  if (allowed === 'false') server.allowedChannels = allowedChannels.filter((name) => name !== channel);
  else if (!allowedChannels.includes(channel)) server.allowedChannels = [...allowedChannels, channel];
  return saved(server);
}

export function setTimeZone(server, { zone }) {
  server.digests.checkMidnight();
  if (zone !== server.calendar.zone) server.reached('changes of time zone');
  server.calendar.setZone(zone);
  const { dayEndsAt } = server.calendar;
  return saved(server, () => timestamp(dayEndsAt, 'f'));
}

export function setLanguage(server, { language }) {
  server.language = language === 'auto' ? undefined : language;
  return saved(server);
}

export function setStandingRace(server, { channel: name, enabled, max }) {
  const channel = server.channel(name);
  if (enabled === 'true') {
    if (channel.isClosed) return cannotPostIn(name);
    channel.standing = { nextAt: server.now, ...channel.standing, max: Number(max ?? channel.standing?.max ?? 1000) };
  } else {
    channel.standing = undefined;
    if (channel.match?.isStanding) Object.assign(channel.match, { isStanding: false, playedAt: server.now });
  }
  return saved(server);
}

export function setDigest(server, { channel, enabled }) {
  if (enabled === 'true' && server.channel(channel).isClosed) return cannotPostIn(channel);
  server.digests.moveTo(enabled === 'true' ? channel : undefined);
  return saved(server);
}

export function setChampion(server, options) {
  const { roles } = server;
  const { role = roles.champion?.role, mode = roles.champion?.mode ?? 'normal' } = options;
  if (!options.role && !options.mode) {
    const says = (t) => (role ? t.events.champion(`@${role}`, t.modes[mode]) : t.admin.off.champion);
    return privately(says, { buttons: [role && 'champion-off'], hasNoOtherButtons: true });
  }
  if (!role) return privately((t) => t.events.nameARole);
  if (roles.deleted.has(role)) return privately((t) => t.roles.deleted);
  if (server.giveaways.some((giveaway) => giveaway.role === role)) return refusal('role-is-prize');
  const keepsRole = role === roles.champion?.role;
  if (!keepsRole) roles.takeBack();
  roles.champion = { role, mode, holder: keepsRole ? roles.champion.holder : undefined };
  roles.followBoard();
  server.digests.onSettingsChanged();
  return saved(server, (t) => !server.digests.channel && t.events.championUnannounced);
}

export function turnChampionOff(server) {
  server.roles.takeBack();
  server.roles.champion = undefined;
  server.digests.onSettingsChanged();
  server.reached("champions' roles turned off");
  return saved(server, (t) => t.events.championOff);
}
