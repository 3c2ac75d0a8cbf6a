// Every file that a person saved becomes text here. It needs Node, so index.ts leaves it out.
import { createRequire } from 'node:module';

// Both are large and seldom needed, so they are installed beside the bundle and loaded on first use.
const load = createRequire(import.meta.url);
const iconv = (): typeof import('iconv-lite') => load('iconv-lite') as typeof import('iconv-lite');
const chardet = (): typeof import('jschardet').chardet => (load('jschardet') as typeof import('jschardet')).chardet;

const DETECTION = {
  // A few names are too little to tell one old code page from another, so any but the commonest has to be stated.
  includeEncodings: ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'],
  // The only accent may be on the last line.
  maxBytes: Number.MAX_SAFE_INTEGER,
};

export const isCharset = (name: string): boolean => iconv().encodingExists(name);

/** The text of a file, without a byte order mark. A byte that means nothing in its charset becomes `UNREADABLE`. */
export function decode(bytes: Uint8Array, charset?: string): string {
  return iconv().decode(bytes, charset ?? chardet().detect(bytes, DETECTION).encoding ?? 'utf-8');
}

export const UNREADABLE = '\ufffd';
