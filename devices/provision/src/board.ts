import { createHash } from 'node:crypto';
import type { Chip } from './pins';
import { HIGHEST_PIN } from './profile';
import type { RawRepl } from './repl';

const CHUNK_BYTES = 1024;

// The firmware's watchdog cannot be stopped, only given longer.
const HELPERS = `
import binascii, hashlib, json, machine, os, sys
machine.WDT(timeout=600000)

def digest(path):
    try:
        with open(path, "rb") as file:
            return binascii.hexlify(hashlib.sha256(file.read()).digest()).decode()
    except OSError:
        return ""

def has_pin(number):
    try:
        machine.Pin(number)
        return True
    except ValueError:
        return False

def has_foreign_main():
    try:
        with open("main.py", "rb") as file:
            return b"from arcade import box" not in file.read()
    except OSError:
        return False

def identity():
    try:
        with open("settings.json") as file:
            box = json.load(file)["id"]
    except Exception:
        box = None
    return json.dumps({
        "id": box,
        "hasProfile": bool(digest("profile.json")),
        "mac": binascii.hexlify(machine.unique_id()).decode(),
        "version": sys.implementation.version[:2],
        "machine": getattr(sys.implementation, "_machine", ""),
        "pins": [number for number in range(${HIGHEST_PIN + 1}) if has_pin(number)],
    })
`;

export interface Identity extends Chip {
  /** From an earlier provisioning. */
  id: unknown;
  hasProfile: boolean;
  mac: string;
  version: [major: number, minor: number];
}

/** A board's files. New ones wait beside the old until `commit`, so a pulled cable leaves the board as it was. */
export class Board {
  private readonly staged: string[] = [];

  constructor(private readonly repl: RawRepl) {}

  async identify(): Promise<Identity> {
    await this.repl.enter();
    await this.repl.run(HELPERS);
    return JSON.parse(await this.repl.run('print(identity())')) as Identity;
  }

  /** Sends a file, unless the board has it already. */
  async stage(path: string, content: Buffer, onProgress: (bytes: number) => void): Promise<void> {
    const digest = createHash('sha256').update(content).digest('hex');
    if ((await this.digestOf(path)) === digest) return onProgress(content.length);

    await this.repl.run(`if "arcade" not in os.listdir(): os.mkdir("arcade")\nfile = open("${path}.new", "wb")`);
    for (let at = 0; at < content.length; at += CHUNK_BYTES) {
      const chunk = content.subarray(at, at + CHUNK_BYTES);
      await this.repl.run(`file.write(binascii.a2b_base64("${chunk.toString('base64')}"))`);
      onProgress(chunk.length);
    }
    await this.repl.run('file.close()');
    if ((await this.digestOf(`${path}.new`)) !== digest)
      throw new Error(`${path} arrived damaged. Try another cable, and run this again.`);
    this.staged.push(path);
  }

  /** Puts the staged files in place. Returns whether another program's main.py was kept as main.py.bak. */
  async commit(): Promise<boolean> {
    const keeps = (await this.repl.run('print(has_foreign_main())')) === 'True';
    if (keeps) await this.repl.run('os.rename("main.py", "main.py.bak")');
    await this.repl.run(`for path in ${JSON.stringify(this.staged)}: os.rename(path + ".new", path)`);
    return keeps;
  }

  restart(): Promise<void> {
    // The pause lets the board acknowledge the order before it goes down.
    return this.repl.start('import machine, time\ntime.sleep_ms(100)\nmachine.reset()');
  }

  private digestOf(path: string): Promise<string> {
    return this.repl.run(`print(digest("${path}"))`);
  }
}
