import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';

const root = new URL('../', import.meta.url);
const read = (path) => readFileSync(new URL(path, root), 'utf8');

/** The table of folders in the manual is the rule, so the two cannot drift apart. */
const LAYERS = [...read('docs/architecture.md').matchAll(/^\| `((?:src\/)?([\w-]+))\/` \|.*\| (.*) \|$/gm)].map(
  ([, folder, name, imports]) => ({ folder, name, imports }),
);

const layerOf = (path) => LAYERS.find(({ folder }) => path.startsWith(`${folder}/`))?.name;

const filesIn = (folder) =>
  readdirSync(new URL(folder, root), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`);

const importsOf = (file) => [...read(file).matchAll(/(?:from |import ?\(?)'([^']+)'/g)].map(([, source]) => source);

const filesImportedBy = (file) =>
  importsOf(file)
    .filter((source) => source.startsWith('.'))
    .map((source) => posix.join(posix.dirname(file), source));

test('every source file is in a documented folder', () => {
  expect([...filesIn('src'), ...filesIn('commands')].filter((file) => !layerOf(file))).toEqual([]);
});

test.each(LAYERS)('$folder imports from exactly the folders that the manual lists', ({ folder, name, imports }) => {
  const used = filesIn(folder).flatMap(filesImportedBy).map(layerOf);
  const listed = imports.match(/(?<=`)[\w-]+(?=`)/g) ?? [];
  expect([...new Set(used)].filter((layer) => layer !== name).sort()).toEqual(listed.sort());
});

test.each([
  ['src/bot/background', ['src/bot/inbox']],
  ['src/discord/gateway', ['src/discord/outbox', 'src/discord/rest']],
  ['src/discord/rest', ['src/discord/outbox', 'src/discord/gateway']],
])('%s imports nothing from %j', (folder, others) => {
  const imported = filesIn(folder).flatMap(filesImportedBy);
  expect(imported.filter((file) => others.includes(posix.dirname(file)))).toEqual([]);
});

test("migrations use none of today's rules, types or keys, so that an old store always becomes the same thing", () => {
  const imported = filesIn('src/store/migrations').flatMap(filesImportedBy);
  expect(imported.filter((file) => posix.dirname(file) !== 'src/store/migrations')).toEqual(['src/store/backend.ts']);
});

test('no re-export carries a name past that table', () => {
  const reExporting = filesIn('src').filter((file) => /^export (type )?[{*]/m.test(read(file)));
  expect(reExporting).toEqual(['src/text/index.ts']);
});

test('no imports form a circle, not even those of types', () => {
  const cleared = new Set();
  function visit(file, trail) {
    if (cleared.has(file)) return;
    expect(trail).not.toContain(file);
    for (const imported of filesImportedBy(file)) visit(imported, [...trail, file]);
    cleared.add(file);
  }
  for (const file of filesIn('src')) visit(file, []);
});

test('the game and the text use no package but a table of zones, and neither the store nor the actions use discord.js', () => {
  const packagesIn = (...folders) =>
    folders
      .flatMap(filesIn)
      .flatMap(importsOf)
      .filter((source) => source[0] !== '.');
  expect(packagesIn('src/game', 'src/text')).toEqual(['@vvo/tzdb']);
  expect(packagesIn('src/store', 'src/steps', 'src/actions')).not.toContain('discord.js');
});
