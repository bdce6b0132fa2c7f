import { type RawTimeZone, rawTimeZones } from '@vvo/tzdb';

/** Many zones share an abbreviation or a country. Of those, people most often mean these. */
const PREFERRED = [
  'UTC',
  'America/New_York',
  'America/Chicago',
  'America/Denver',
  'America/Los_Angeles',
  'America/Toronto',
  'America/Mexico_City',
  'America/Sao_Paulo',
  'Europe/London',
  'Europe/Paris',
  'Europe/Berlin',
  'Europe/Madrid',
  'Europe/Moscow',
  'Asia/Kolkata',
  'Asia/Shanghai',
  'Asia/Jakarta',
  'Australia/Sydney',
];
const NICKNAMES: Readonly<Record<string, readonly string[]>> = {
  US: ['USA', 'Estados Unidos'],
  GB: ['UK', 'England', 'Britain'],
  BR: ['Brasil'],
  ES: ['España'],
  CN: ['中国'],
};

/** Normalises a name for comparison, because people leave out capitals, accents and underscores. */
const comparable = (name: string): string =>
  name.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('_', ' ').trim().toLowerCase();

/** Offsets are refused: they ignore daylight saving, and the sign of `Etc/GMT+5` is the reverse of what people mean. */
export const isOffset = (name: string): boolean => /[+−-]\s*\d/.test(name);

function wordsFor(zone: RawTimeZone): string[] {
  const { abbreviation, dstAbbreviation = '', alternativeName, countryName, countryCode, mainCities } = zone;
  const region = alternativeName.replace(/ Time$/, '');
  const country = [countryName, countryCode, ...(NICKNAMES[countryCode] ?? [])];
  return [abbreviation, dstAbbreviation, alternativeName, region, ...country, ...mainCities].filter(
    (word) => !isOffset(word),
  );
}

/** Each zone with its search words. Node lists some zones only by a former name, and tzdb lists only larger zones. */
const ZONES = new Map(
  [...PREFERRED, ...rawTimeZones.map(({ name }) => name).sort(), ...Intl.supportedValuesOf('timeZone')].map((name) => {
    const facts = rawTimeZones.find((zone) => zone.name === name);
    return [name, [name, name.split('/').at(-1) ?? '', ...(facts ? wordsFor(facts) : [])].map(comparable)];
  }),
);

/** Returns the zones that match the typed text, best match first. */
export function zonesMatching(typed: string): string[] {
  const wanted = comparable(typed);
  const matching = (fits: (word: string) => boolean): string[] =>
    [...ZONES].filter(([, words]) => words.some(fits)).map(([name]) => name);
  const exact = wanted === '' ? [] : matching((word) => word === wanted);
  const zones = [
    ...exact,
    ...matching((word) => word.startsWith(wanted)),
    ...matching((word) => word.includes(wanted)),
  ];
  return [...new Set(zones)].filter((zone) => !isOffset(zone));
}

/** Returns a zone's IANA name. Abbreviations are refused because they mislead: Node reads BST as Bangladesh. */
export function asTimeZone(typed: string): string | undefined {
  const name = comparable(typed);
  const listed = [...ZONES.keys()].find((zone) => comparable(zone) === name);
  if (isOffset(name) || !(listed || name.includes('/'))) return undefined;
  try {
    const { timeZone } = new Intl.DateTimeFormat('en-US', { timeZone: name.replaceAll(' ', '_') }).resolvedOptions();
    return listed ?? timeZone;
  } catch {
    return undefined;
  }
}
