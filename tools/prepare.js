// Installs and builds when, and only when, something has changed. It uses nothing but Node itself.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
const SOURCES = ['package.json', 'package-lock.json', 'apps', 'libs', 'devices'];
const NOT_SOURCE = /^(node_modules|__pycache__|build)$|\.test\.tsx?$/;

/** Runs a command in the workspace, and ends this process if it fails. */
export function run(/** @type {string} */ command, /** @type {string[]} */ args) {
  const shell = process.platform === 'win32' && command === 'npm';
  const { status, error } = spawnSync(command, args, { cwd: ROOT, stdio: 'inherit', shell });
  if (error) console.error(`Cannot run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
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

export function install() {
  unlessDone('node_modules/.stamp', readFileSync(join(ROOT, 'package-lock.json'), 'utf8'), () => {
    console.log('Installing…');
    run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-global', '--loglevel=error']);
  });
}

export function build() {
  install();
  unlessDone('dist/.stamp', SOURCES.flatMap((path) => listing(join(ROOT, path))).join('\n'), () => {
    console.log('Building…');
    run('npm', ['exec', '--', 'nx', 'run-many', '--target=build', '--output-style=static']);
  });
}
