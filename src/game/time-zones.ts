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

/** An offset knows no daylight saving, and the sign of `Etc/GMT+5` is the reverse of what people mean. */
export const isOffset = (name: string): boolean => /[+−-]\s*\d/.test(name);

export function zonesMatching(typed: string): string[] {
  const zones = new Set(['UTC', ...[...Intl.supportedValuesOf('timeZone'), ...RENAMED].sort()]);
  return [...zones].filter((zone) => !isOffset(zone) && comparable(zone).includes(comparable(typed)));
}

/** A zone's proper name. Abbreviations are refused, since they mislead: to Node, BST is Bangladesh. */
export function asTimeZone(typed: string): string | undefined {
  const name = comparable(typed);
  const listed = zonesMatching(name).find((zone) => comparable(zone) === name);
  if (listed || !name.includes('/') || isOffset(name)) return listed;
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}
