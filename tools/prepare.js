// Installs and builds when, and only when, something has changed. It uses nothing but Node itself.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkNodeVersion } from '../bin/node-version.js';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
const SOURCES = ['package.json', 'package-lock.json', 'apps', 'libs', 'devices'];
const NOT_SOURCE = /^(node_modules|__pycache__|build)$|\.test\.tsx?$/;

/** Runs a program in the workspace, and ends this process if it fails. */
export function run(/** @type {string} */ command, /** @type {string[]} */ args) {
  exitOnFailure(command, spawnSync(command, args, { cwd: ROOT, stdio: 'inherit' }));
}

/**
 * Runs npm in a folder, and is heard only if it fails. On Windows npm is a script that needs a shell, which would
 * split a path at its spaces. So `words` must hold no path but ".".
 */
export function npm(/** @type {string} */ words, folder = ROOT) {
  exitOnFailure('npm', spawnSync(`npm ${words}`, { cwd: folder, shell: true }));
}

/**
 * @param {string} command
 * @param {import('node:child_process').SpawnSyncReturns<Buffer>} result
 */
function exitOnFailure(command, { status, error, output }) {
  if (status === 0) return;
  process.stderr.write(output?.join('') ?? '');
  if (error) console.error(`Cannot run ${command}: ${error.message}`);
  process.exit(status ?? 1);
}

/** Gives the commands that follow a temporary folder of their own, which goes when this process ends. */
export function useScratchFolder() {
  const scratch = mkdtempSync(join(tmpdir(), 'arcade-'));
  process.env.TMPDIR = scratch;
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
}

/** @returns {string[]} a line for each source file, which changes when the file does */
function listing(/** @type {string} */ path) {
  const stats = statSync(path);
  if (!stats.isDirectory()) return [`${path} ${stats.size} ${stats.mtimeMs}`];
  return readdirSync(path).flatMap((name) => (NOT_SOURCE.test(name) ? [] : listing(join(path, name))));
}

function unlessDone(/** @type {string} */ stampFile, /** @type {string} */ inputs, /** @type {() => void} */ work) {
  const file = join(ROOT, stampFile);
  const stamp = createHash('sha256').update(inputs).digest('hex');
  if (existsSync(file) && readFileSync(file, 'utf8') === stamp) return;
  work();
  writeFileSync(file, stamp);
}

function unlessInstalled(/** @type {() => void} */ work) {
  unlessDone('node_modules/.stamp', readFileSync(join(ROOT, 'package-lock.json'), 'utf8'), work);
}

export function install() {
  checkNodeVersion();
  unlessInstalled(() => {
    console.error('Installing…');
    // The last two undo what a global install from git hands down to the commands that it runs.
    npm('ci --include=dev --ignore-scripts --loglevel=error --no-global --prefix .');
  });
}

/** Takes what is in node_modules to be right for the present lock file. */
export function trustInstall() {
  unlessInstalled(() => undefined);
}

export function build() {
  install();
  unlessDone('dist/.stamp', SOURCES.flatMap((path) => listing(join(ROOT, path))).join('\n'), () => {
    console.error('Building…');
    // Nx runs each project's build through npm, which must not take itself for part of a global install.
    for (const name of ['npm_config_global', 'npm_config_prefix', 'npm_config_location']) delete process.env[name];
    npm('exec -- nx run-many --target=build --output-style=static');
  });
}
