import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@arcade/service/package';
import { Process, scratchFolder } from '@arcade/testing';

/** Makes an empty install and a one-line program, wherever it is told to. */
const NPM = `#!/bin/sh
prefix=.
while [ $# -gt 0 ]; do
  if [ "$1" = --prefix ]; then prefix=$2; fi
  shift
done
cd "$prefix" && mkdir -p node_modules dist/program && echo 'console.log("Open.")' >dist/program/main.js
`;

/** Runs a script of a fresh checkout, in a Node that takes itself for another. */
async function runOn({ node = process.versions.node, platform = process.platform, folder = 'arcade' }, script) {
  const home = scratchFolder();
  const checkout = join(home, folder);
  for (const path of ['bin', 'tools', 'package.json', 'package-lock.json'])
    cpSync(packageFile(path), join(checkout, path), { recursive: true });
  for (const path of ['apps', 'libs', 'devices']) mkdirSync(join(checkout, path));
  writeFileSync(join(home, 'npm'), NPM, { mode: 0o755 });
  const disguise = join(home, 'disguise.cjs');
  writeFileSync(
    disguise,
    `Object.defineProperty(process.versions, 'node', { value: '${node}' });
     Object.defineProperty(process, 'platform', { value: '${platform}' });`,
  );
  const env = { PATH: `${home}:${process.env.PATH}`, comspec: '/bin/sh' };
  const command = new Process(process.execPath, ['--require', disguise, script], env, checkout);
  return { code: await command.exited, output: command.output };
}

const STARTED = { code: 0, output: 'Installing…\nBuilding…\nOpen.\n' };

test.each(['linux', 'win32'])('`npm start` works on %s in a folder with spaces in its name', async (platform) => {
  expect(await runOn({ platform, folder: 'Zoé Martin/Maths & games' }, 'tools/start.js')).toEqual(STARTED);
});

test.each(['20.19.0', '22.12.0'])('Node %s will do', async (node) => {
  expect(await runOn({ node }, 'tools/start.js')).toEqual(STARTED);
});

test.each([
  ['20.18.3', 'tools/start.js'],
  ['21.7.3', 'tools/start.js'],
  ['22.11.0', 'bin/arcade.js'],
])('on Node %s, %s says which Node to get before it does anything', async (node, script) => {
  expect(await runOn({ node }, script)).toEqual({
    code: 1,
    output: expect.stringMatching(`^Arcade Fleet needs Node 20.19 .* 22.12 or later, and this is Node ${node}.*\n$`),
  });
});

test('package.json admits the versions of Node that the build does', () => {
  const enginesOf = (path) => JSON.parse(readFileSync(packageFile(path), 'utf8')).engines.node;
  expect(enginesOf('package.json')).toBe(enginesOf('node_modules/vite/package.json'));
});
