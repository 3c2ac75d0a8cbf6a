import { readFileSync } from 'node:fs';
import { packageFile } from '@arcade/service/package';

const read = (path) => readFileSync(packageFile(path), 'utf8');

test("the README's first way to install is the tarball, by the name that `npm pack` gives it", () => {
  const { name, version } = JSON.parse(read('package.json'));
  expect(/npm install .*/.exec(read('README.md'))[0]).toBe(`npm install --global ./${name}-${version}.tgz`);
});

test.each([
  ['docs/telemetry.md', 'InfluxDB 3 must be 3.1 or later'],
  ['docs/deploying.md', 'on a 64-bit system'],
])('%s says "%s"', (page, words) => {
  expect(read(page)).toContain(words);
});
