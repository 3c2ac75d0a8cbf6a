import { readFileSync } from 'node:fs';
import { packageFile } from '@arcade/service/package';

const read = (path) => readFileSync(packageFile(path), 'utf8');
const bundledIn = (folder) =>
  [...read(`dist/${folder}/licences.md`).matchAll(/^## (\S+) - (\S+)/gm)].map(([, name, version]) => ({
    name,
    version,
  }));

test.each([
  ['program', 'aedes'],
  ['program', 'find-my-way'],
  ['web', 'react'],
])('dist/%s has the licence of %s', (folder, name) => {
  expect(read(`dist/${folder}/licences.md`)).toContain(read(`node_modules/${name}/LICENSE`).trim());
});

test('`npm audit --omit=dev` sees every bundled package', () => {
  const audited = Object.entries(JSON.parse(read('package-lock.json')).packages)
    .filter(([, { dev }]) => !dev)
    .map(([path, { name = path.split('node_modules/').at(-1), version }]) => `${name}@${version}`);
  const mends = ['program', 'web']
    .flatMap(bundledIn)
    .filter(({ name, version }) => !audited.includes(`${name}@${version}`))
    .map(({ name }) => `Move ${name}, or what needs it, from package.json to tools/bundled/package.json.`);
  expect(mends).toEqual([]);
});
