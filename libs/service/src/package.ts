import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

function findRoot(): URL {
  let folder = new URL('.', import.meta.url);
  while (!existsSync(new URL('bin/arcade.js', folder))) {
    const parent = new URL('..', folder);
    if (parent.href === folder.href) throw new Error('The arcade-fleet package is incomplete. Install it again.');
    folder = parent;
  }
  return folder;
}

const root = findRoot();

/** A file of this package, such as `dist/web`. The path is the same from source and from the bundle. */
export const packageFile = (path: string): string => fileURLToPath(new URL(path, root));

/** The build makes a file of its own from each `<name>.worker.ts`. */
export const workerFile = (name: string): string => packageFile(`dist/program/${name}.worker.js`);

export const { version } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as { version: string };
