// npm's `prepare`: makes all that the installed package holds. It runs for `npm pack` and for an install from git.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { build, ROOT, run, trustInstall } from './prepare.js';

const TYPES = join(ROOT, 'dist/types');
const ENTRIES = ['libs/engine/src/public.ts', 'libs/engine/src/testing/index.ts', 'libs/protocol/src/index.ts'];

// npm has usually just installed everything. A global install from git leaves the development packages out.
if (process.env.npm_command !== 'pack' && existsSync(join(ROOT, 'node_modules/nx'))) trustInstall();
build();

rmSync(TYPES, { recursive: true, force: true });
run(process.execPath, [
  join(ROOT, 'node_modules/typescript/bin/tsc'),
  ...'--ignoreConfig --declaration --emitDeclarationOnly --strict --skipLibCheck --target es2023 --module preserve'.split(
    ' ',
  ),
  ...['--rootDir', 'libs', '--outDir', TYPES, ...ENTRIES],
]);

// Users' compilers know nothing of our workspace's names, and may insist on file extensions.
for (const name of readdirSync(TYPES, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.d.ts'))) {
  const file = join(TYPES, name);
  const protocol = relative(dirname(file), join(TYPES, 'protocol/src/index')).replaceAll('\\', '/');
  const text = readFileSync(file, 'utf8').replaceAll('@arcade/protocol', protocol);
  writeFileSync(file, text.replace(/(from |import\()(['"])(\.[^'"]+)\2/g, '$1$2$3.js$2'));
}
