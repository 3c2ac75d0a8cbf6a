// Installs and builds when, and only when, something has changed. It uses nothing but Node itself.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
const SOURCES = ['package.json', 'package-lock.json', 'apps', 'libs', 'devices'];
const NOT_SOURCE = /^(node_modules|__pycache__|build)$|\.test\.tsx?$/;

/** Runs a command in the workspace, and ends this process if it fails. A `quiet` one is heard only then. */
export function run(/** @type {string} */ command, /** @type {string[]} */ args, { quiet = false } = {}) {
  const shell = process.platform === 'win32' && command === 'npm';
  const { status, error, output } = spawnSync(command, args, { cwd: ROOT, stdio: quiet ? 'pipe' : 'inherit', shell });
  if (quiet && status !== 0) console.error(output?.join(''));
  if (error) console.error(`Cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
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
  unlessInstalled(() => {
    console.error('Installing…');
    // The last two undo what a global install from git hands down to the commands that it runs.
    run('npm', ['ci', '--include=dev', '--ignore-scripts', '--loglevel=error', '--no-global', '--prefix', ROOT], {
      quiet: true,
    });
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
    run('npm', ['exec', '--', 'nx', 'run-many', '--target=build', '--output-style=static'], { quiet: true });
  });
}
