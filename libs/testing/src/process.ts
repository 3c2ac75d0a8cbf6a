import { type ChildProcess, spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageFile } from '@arcade/service/package';

/** A port that is free, and below those that the system hands out, so that it stays free across a restart. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = randomInt(10_000, 32_000);
    // Until its program listens, only this folder keeps another test from drawing the same port.
    if (!mkdirSync(join(tmpdir(), `arcade-port-${port}`), { recursive: true })) continue;
    const server = createServer().listen(port, '127.0.0.1');
    try {
      await once(server, 'listening');
      await once(server.close(), 'close');
      return port;
    } catch {
      continue;
    }
  }
}

/** A new folder. `npm test` points the system's temporary folder at one that it removes afterwards. */
export const scratchFolder = (): string => mkdtempSync(join(tmpdir(), 'arcade-'));

/** A program that a test started, with all that it has printed. */
export class Process {
  output = '';
  stdout = '';
  /** Resolves with the exit code, or null after a signal. */
  readonly exited: Promise<number | null>;
  readonly child: ChildProcess;

  constructor(command: string, args: string[], env: NodeJS.ProcessEnv = {}, cwd?: string) {
    const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('ARCADE_'));
    this.child = spawn(command, args, { cwd, env: { ...Object.fromEntries(inherited), ...env } });
    this.child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      this.output += text;
      this.stdout += text;
    });
    this.child.stderr?.setEncoding('utf8').on('data', (text: string) => (this.output += text));
    this.exited = once(this.child, 'close').then(([code]) => code as number | null);
  }

  get isRunning(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | null> {
    this.child.kill(signal);
    return this.exited;
  }
}

/** Starts the built `arcade` command. @param launcher A command that runs the one after it. */
export function spawnArcade(args: string[], env?: NodeJS.ProcessEnv, launcher: string[] = []): Process {
  const [command = '', ...rest] = [...launcher, process.execPath, packageFile('bin/arcade.js'), ...args];
  return new Process(command, rest, env);
}

/** Runs the built `arcade` command to its end. */
export async function runArcade(
  args: string[],
  env?: NodeJS.ProcessEnv,
  launcher?: string[],
): Promise<{ code: number | null; output: string; stdout: string }> {
  const command = spawnArcade(args, env, launcher);
  return { code: await command.exited, output: command.output, stdout: command.stdout };
}
