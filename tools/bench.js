// Bundles the benchmark, installs the peer that it needs beside it, and runs it.
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { build, npm, ROOT, run, useScratchFolder } from './prepare.js';

const FOLDER = join(ROOT, 'node_modules/.cache/bench');
const COLYSEUS = ['@colyseus/core@0.18.17', '@colyseus/ws-transport@0.18.4'];
const ENTRIES = ['main', 'probe', 'peers/tcp', 'peers/colyseus', 'peers/nest'];

build();
if (!existsSync(join(FOLDER, 'node_modules/@colyseus/core'))) {
  mkdirSync(FOLDER, { recursive: true });
  npm(`install --prefix . --ignore-scripts --loglevel=error ${COLYSEUS.join(' ')}`, FOLDER);
}

const esbuild = await import('esbuild');
await esbuild.build({
  entryPoints: ENTRIES.map((entry) => join(ROOT, 'apps/bench/src', `${entry}.ts`)),
  entryNames: '[name]',
  outdir: FOLDER,
  outExtension: { '.js': '.mjs' },
  bundle: true,
  format: 'esm',
  platform: 'node',
  target: 'node20',
  // Our own packages are TypeScript and must be bundled. All others load as they are installed.
  plugins: [
    {
      name: 'installed',
      setup: (bundler) =>
        bundler.onResolve({ filter: /^[@a-z]/ }, ({ path, kind }) =>
          path.startsWith('@arcade/') || kind === 'entry-point' ? undefined : { external: true },
        ),
    },
  ],
});

useScratchFolder();
run(process.execPath, [join(FOLDER, 'main.mjs'), ...process.argv.slice(2)]);
