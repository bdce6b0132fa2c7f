import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseNumber } from '../../src/game/parse.ts';

const number = (value) => ({ kind: 'number', value });

describe('a guess', () => {
  test.each([
    ...['50', ' 050 ', '+50', '50?', '50.', '50!?', '50...', '50…', '50,', '50。', '50؟', '¿50?', '(50)', '“50”'],
    ...[
      '**50**',
      '||50||',
      '`50`',
      '```\n50\n```',
      '```js\n50```',
      '__*50*__',
      '~~4~~50',
      '50 ~~no~~',
      '50~~',
      '**5**0',
      '> 50',
      '# 50',
    ],
    ...['-# 50', '- 50', '**50**!', '||50?|| 🤞', '\u200b5\u200d0\ufeff', '\u202a50\u202c', '50\n', '50\u3164'],
    ...['５０', '٥٠', '۵۰', '५०', '𝟓𝟎', '5️⃣0️⃣', '5️⃣ 0️⃣', '㊿', '五〇', '50 #️⃣'],
    ...['50🎉', '50 👍🏽', '50 👨‍👩‍👧', '50 🇧🇷', '50 <:party:1234567890>', '50 <a:x_1:99>', '50 :tada:', '50 :)'],
  ])('%j is 50', (typed) => expect(parseNumber(typed)).toEqual(number(50)));

  test.each(['1,000', '1.000', '1 000', '1_000', "1'000", '1\u202f000', '1\u00a0000', '١٬٠٠٠', '１，０００', '1,000.'])(
    '%j is 1000',
    (typed) => expect(parseNumber(typed)).toEqual(number(1000)),
  );

  test.each([
    ['12,34,567', 1_234_567],
    ['1,0000,0000', 100_000_000],
    ['🔟', 10],
    ['-1', -1],
    ['−7', -7],
    ['\\-7', -7],
    ['**-7**', -7],
    ['-0', 0],
    ['9'.repeat(400), Number.POSITIVE_INFINITY],
  ])('%j is %d', (typed, value) => expect(parseNumber(typed)).toEqual(number(value)));
});

test.each([
  '50.9',
  '–50',
  '—50',
  '— 50',
  '―2.5',
  '1,5',
  '.5',
  '0.500',
  '-2.5',
  '1,000.5',
  '3,1415',
  '1e3',
  '0x32',
  '0xFF',
  '5²',
  '2^5',
  '½',
  '2k',
  '1.5M',
  '五十',
  '2万',
])('%j is nearly a number', (typed) => expect(parseNumber(typed)).toEqual({ kind: 'malformed' }));

test.each([
  ...['', 'abc', '50 people came', '5:30', '40 41 42', '<@123>', '<@123> 50', '<#123>', '<:x:123>', '1,2,3', '1.2.3'],
  ...[
    '50%',
    '$50',
    '5*3',
    '2**3',
    '10-20',
    '5/10',
    '50th',
    '1\n000',
    '💯',
    '🎉 50',
    '<3',
    ':3',
    '--5',
    '万一',
    '一起玩',
    'https://5.5',
  ],
])('%j is chat', (typed) => expect(parseNumber(typed)).toEqual({ kind: 'chat' }));

describe('properties', () => {
  const pieces = fc.constantFrom(...'015,. _*`|<>:-+ek#\n\\²٥🎉\u20e3\u200b\ud800');

  test('any text can be parsed, and a number is never NaN or a fraction', () => {
    fc.assert(
      fc.property(fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: pieces })), (typed) => {
        const { kind, value = 0 } = parseNumber(typed);
        expect(['number', 'malformed', 'chat']).toContain(kind);
        expect(Math.round(value) === value).toBe(true);
      }),
      { numRuns: 3000 },
    );
  });

  test('any whole number reads back in any script and grouping', () => {
    const scripts = Intl.supportedValuesOf('numberingSystem').filter((numberingSystem) =>
      /^[\p{Nd}五]$/u.test(new Intl.NumberFormat('en', { numberingSystem }).format(5)),
    );
    expect(scripts.length).toBeGreaterThan(50);
    const locales = fc.constantFrom('en', 'de', 'fr', 'de-CH', 'hi', 'ar', 'fa', 'pt-BR', 'ru', 'zh');
    fc.assert(
      fc.property(fc.maxSafeNat(), fc.nat(15), locales, fc.constantFrom(...scripts), (big, cut, locale, script) => {
        const value = Math.floor(big / 10 ** cut);
        const typed = new Intl.NumberFormat(locale, { numberingSystem: script }).format(value);
        expect(parseNumber(typed), typed).toEqual(number(value));
      }),
      { numRuns: 3000 },
    );
  });

  // A quadratic step would need some 10^10 operations for each of these, and the test would never end.
  test('it is linear: long repeats of any short pattern are read', () => {
    const fixed = [' ', '1', '1,', ',000', ',00', '*', '> ', '<:', ':a', '.', '²', '🎉', '1 '];
    const drawn = fc.sample(fc.string({ unit: pieces, minLength: 1, maxLength: 4 }), 20);
    for (const pattern of [...fixed, ...drawn]) {
      const run = pattern.repeat(150_000 / pattern.length);
      for (const typed of [`1${run}z`, `${run}1z`]) expect(parseNumber(typed).kind).toBe('chat');
    }
  });
});

test.each([
  ['guess 50', { kind: 'number', value: 50 }],
  ['**Guess: 50**!', { kind: 'number', value: 50 }],
  ['/guess `50`', { kind: 'number', value: 50 }],
  ['/guess number 50', { kind: 'number', value: 50 }],
  ['/guess number value:50', { kind: 'number', value: 50 }],
  ['/guess number value: 50', { kind: 'number', value: 50 }],
  ['guess 50 people came', { kind: 'chat' }],
  ['guess50', { kind: 'chat' }],
])('%j is parsed without the word "guess"', (typed, parsed) => expect(parseNumber(typed)).toEqual(parsed));
