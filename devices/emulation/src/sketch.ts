import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@arcade/service/package';
import { scratchFolder } from '@arcade/testing';

export type Build = 'senso' | 'pong' | 'snake' | 'seega';

export interface Sketch {
  program: Uint16Array;
  /** The RAM that variables take, leaving the rest to the stack. */
  staticBytes: number;
}

const FLASH_BYTES = 32_768;
/** By the folder of its source, where a sketch is built. */
const folders = new Map<string, string>();

/** Builds a profile with the Makefile, as users do, and loads its hex file. */
export function compile(build: Build, source = packageFile('devices/uno')): Sketch {
  const folder = folders.get(source) ?? scratchFolder();
  folders.set(source, folder);
  const path = join(folder, build);
  execFileSync('make', ['-s', '-C', source, `OUT=${folder}`, `${path}.hex`]);

  const flash = new Uint8Array(FLASH_BYTES);
  for (const line of readFileSync(`${path}.hex`, 'ascii').trim().split('\n')) {
    const record = Buffer.from(line.trim().slice(1), 'hex');
    if (record[3] === 0) flash.set(record.subarray(4, -1), record.readUInt16BE(1));
  }
  const [, data = 0, bss = 0] = execFileSync('avr-size', [`${path}.elf`], { encoding: 'ascii' }).match(/\d+/g) ?? [];
  return { program: new Uint16Array(flash.buffer), staticBytes: Number(data) + Number(bss) };
}
