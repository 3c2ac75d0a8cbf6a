// What befalls a TV that is left on.
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { packageFile } from '@arcade/service/package';
import { type Arcade, Process, scratchFolder } from '@arcade/testing';

/** Starts a stopped arcade from another copy of the package, whose pages have other files and say `after` for `before`. */
export async function startUpgraded(arcade: Arcade, before: string, after: string): Promise<void> {
  const copy = scratchFolder();
  for (const path of ['bin', 'dist', 'package.json']) cpSync(packageFile(path), join(copy, path), { recursive: true });
  symlinkSync(packageFile('node_modules'), join(copy, 'node_modules'), 'junction');

  const assets = readdirSync(join(copy, 'dist/web/assets')).filter((name) => /\.(js|css)$/.test(name));
  const renamed = (text: string): string => assets.reduce((all, name) => all.replaceAll(name, `next-${name}`), text);
  for (const path of ['index.html', ...assets.map((name) => `assets/${name}`)]) {
    const text = readFileSync(join(copy, 'dist/web', path), 'utf8');
    rmSync(join(copy, 'dist/web', path));
    writeFileSync(join(copy, 'dist/web', renamed(path)), renamed(text).replaceAll(before, after));
  }
  arcade.process = new Process(process.execPath, [join(copy, 'bin/arcade.js')], arcade.env);
  await arcade.ready();
}

/** A router in front of an arcade, which can forget its connections without telling either end. */
export class ForgetfulRouter {
  private readonly sockets: Socket[] = [];
  private readonly server = createServer((near) => {
    const far = connect(Number(this.arcade.env.ARCADE_HTTP_PORT), '127.0.0.1');
    for (const socket of [near, far]) this.sockets.push(socket.on('error', () => undefined));
    near.pipe(far).pipe(near);
  });

  constructor(private readonly arcade: Arcade) {}

  /** Gives the arcade's address by way of this router. */
  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  forget(): void {
    for (const socket of this.sockets) socket.unpipe();
  }

  close(): void {
    for (const socket of this.sockets) socket.destroy();
    this.server.close();
  }
}
