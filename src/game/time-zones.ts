/** Node lists these zones only under their former names. */
const RENAMED = [
  'America/Argentina/Buenos_Aires',
  'America/Nuuk',
  'Asia/Ho_Chi_Minh',
  'Asia/Kathmandu',
  'Asia/Kolkata',
  'Asia/Yangon',
  'Europe/Kyiv',
];

const comparable = (name: string): string => name.trim().replaceAll(' ', '_').toLowerCase();

export function zonesMatching(typed: string): string[] {
  const zones = new Set(['UTC', ...[...Intl.supportedValuesOf('timeZone'), ...RENAMED].sort()]);
  return [...zones].filter((zone) => comparable(zone).includes(comparable(typed)));
}

/** A zone's proper name. Abbreviations are refused, since they mislead: to Node, BST is Bangladesh. */
export function asTimeZone(typed: string): string | undefined {
  const name = comparable(typed);
  const listed = zonesMatching(name).find((zone) => comparable(zone) === name);
  if (listed || !name.includes('/')) return listed;
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
