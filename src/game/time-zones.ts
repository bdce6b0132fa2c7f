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

/** Without the capitals, accents and underscores that people leave out. */
const comparable = (name: string): string =>
  name.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('_', ' ').trim().toLowerCase();

/** An offset knows no daylight saving, and the sign of `Etc/GMT+5` is the reverse of what people mean. */
export const isOffset = (name: string): boolean => /[+−-]\s*\d/.test(name);

function wordsFor(zone: RawTimeZone): string[] {
  const { abbreviation, dstAbbreviation = '', alternativeName, countryName, countryCode, mainCities } = zone;
  const region = alternativeName.replace(/ Time$/, '');
  const country = [countryName, countryCode, ...(NICKNAMES[countryCode] ?? [])];
  return [abbreviation, dstAbbreviation, alternativeName, region, ...country, ...mainCities].filter(
    (word) => !isOffset(word),
  );
}

/** Each zone, with what people may call it. Node lists some only under a former name, and tzdb only the larger ones. */
const ZONES = new Map(
  [...PREFERRED, ...rawTimeZones.map(({ name }) => name).sort(), ...Intl.supportedValuesOf('timeZone')].map((name) => {
    const facts = rawTimeZones.find((zone) => zone.name === name);
    return [name, [name, name.split('/').at(-1) ?? '', ...(facts ? wordsFor(facts) : [])].map(comparable)];
  }),
);

/** The best matches first. */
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

/** A zone's proper name. Abbreviations are refused, since they mislead: to Node, BST is Bangladesh. */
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
