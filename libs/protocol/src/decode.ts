// Every file that a person saved becomes text here. It needs Node and a large library, so index.ts leaves it out.
import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

const DETECTION = {
  // A few names are too little to tell one old code page from another, so any but the commonest has to be stated.
  includeEncodings: ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'windows-1252'],
  // The only accent may be on the last line.
  maxBytes: Number.MAX_SAFE_INTEGER,
};

export const isCharset = (name: string): boolean => iconv.encodingExists(name);

/** The text of a file, without a byte order mark. A byte that means nothing in its charset becomes `UNREADABLE`. */
export function decode(bytes: Uint8Array, charset?: string): string {
  return iconv.decode(bytes, charset ?? chardet.detect(bytes, DETECTION).encoding ?? 'utf-8');
}

export const UNREADABLE = '\ufffd';
