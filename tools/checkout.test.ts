import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@arcade/service/package';
import { describeWith, scratchFolder } from '@arcade/testing';

const GIT = { names: ['git'], install: 'apt install git' };
const FIXTURES = 'apps/cli/src/promises/fixtures/0.1.0';
const SAMPLES = [
  ...['infra/mosquitto/start.sh', 'infra/mosquitto/mosquitto.conf', 'bin/arcade.js', 'devices/uno/Makefile'],
  ...['docs/images/pong.png', `${FIXTURES}/backup`, `${FIXTURES}/arcade.db.gz`, `${FIXTURES}/command.txt`],
];
const WINDOWS = ['core.autocrlf=true', 'user.name=Test', 'user.email=test@example.org', 'commit.gpgsign=false'];

const git = (cwd, ...args) =>
  execFileSync('git', [...WINDOWS.flatMap((setting) => ['-c', setting]), ...args], { cwd, stdio: 'pipe' });

describeWith([GIT], 'a clone by Git for Windows', () => {
  test('has scripts, pictures and fixtures byte for byte', () => {
    const [origin, clone] = [scratchFolder(), scratchFolder()];
    const gitSettings = readdirSync(packageFile('.')).filter((name) => /^\.git\w+$/.test(name));
    for (const path of [...gitSettings, ...SAMPLES]) cpSync(packageFile(path), join(origin, path), { recursive: true });
    const roster = `${FIXTURES}/roster.csv`;
    writeFileSync(join(origin, roster), 'id\r\ndesk-1\r\n');
    git(origin, 'init');
    git(origin, 'add', '.');
    git(origin, 'commit', '--message', 'Samples');
    git(clone, 'clone', origin, '.');

    const isChanged = (path) => !readFileSync(join(clone, path)).equals(readFileSync(join(origin, path)));
    expect([...SAMPLES, roster].filter(isChanged)).toEqual([]);
  });
});
