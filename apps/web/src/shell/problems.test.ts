import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@arcade/service/package';
import english from '../../languages/en.json';

test('the pages have a text for every problem that a server can name, and for no other', () => {
  const sources = ['apps', 'libs'].flatMap((kind) =>
    readdirSync(packageFile(kind)).flatMap((project) => {
      const folder = packageFile(`${kind}/${project}/src`);
      const files = readdirSync(folder, { recursive: true }).filter((file) => /(?<!\.test)\.ts$/.test(file));
      return files.map((file) => readFileSync(join(folder, file), 'utf8'));
    }),
  );
  const codes = [...sources.join('\n').matchAll(/\bproblem\(\s*'([\w.-]+)'/g)].map(([, code]) => `problem.${code}`);
  const ids = Object.keys(english);
  expect(ids.filter((id) => id.startsWith('problem.')).sort()).toEqual([...new Set(codes)].sort());
});
