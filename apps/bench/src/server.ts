import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { until } from '@arcade/testing';
import type { Usage } from './probe';

/** A file of the benchmark's own bundle. */
export const benchFile = (name: string): string => fileURLToPath(new URL(`${name}.mjs`, import.meta.url));

/** A measured server, in a process of its own. */
export class Server {
  output = '';
  private readonly child: ChildProcess;

  private constructor(file: string, args: string[], env: NodeJS.ProcessEnv) {
    const execArgv = ['--import', new URL('probe.mjs', import.meta.url).href];
    this.child = fork(file, args, { execArgv, env: { ...process.env, NODE_ENV: 'production', ...env }, silent: true });
    for (const stream of [this.child.stdout, this.child.stderr])
      stream?.on('data', (text) => (this.output += String(text)));
  }

  /** @param readyText What it prints once it listens. */
  static async start(file: string, args: string[], env: NodeJS.ProcessEnv, readyText: string): Promise<Server> {
    const server = new Server(file, args, env);
    await until(() => server.output.includes(readyText) || server.child.exitCode !== null);
    if (server.child.exitCode !== null) throw new Error(`${file} did not start:\n${server.output}`);
    return server;
  }

  async usage(): Promise<Usage> {
    this.child.send('usage');
    return (await once(this.child, 'message'))[0] as Usage;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<void> {
    if (this.child.kill(signal)) await once(this.child, 'exit');
  }
}
