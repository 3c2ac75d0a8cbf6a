import { isUtf8 } from 'node:buffer';
import { Refusal } from '../refusal';

/** How .xlsx and .ods, and the older .xls, begin. */
const WORKBOOK_SIGNATURES = ['504b0304', 'd0cf11e0'];
const SAMPLE_BYTES = 512;

/** The text of a file, in whichever encoding a spreadsheet saved it. */
export function decodeSheet(bytes: Buffer): string {
  if (WORKBOOK_SIGNATURES.includes(bytes.toString('hex', 0, 4)))
    throw new Refusal(400, 'That is a workbook and not CSV. In the spreadsheet, choose Save as and then CSV.');
  // Unless it is streaming, Node 20 reads Windows-1252 as Latin-1, and loses the euro sign and curly quotes.
  const decoder = new TextDecoder(encodingOf(bytes));
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

function encodingOf(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe') return 'utf-16le';
  if (mark === 'feff') return 'utf-16be';
  // Without a mark, UTF-16 shows by the zero byte that goes with each ASCII character.
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const isZeroed = (offset: number): boolean =>
    sample.filter((byte, index) => byte === 0 && index % 2 === offset).length > sample.length / 8;
  if (isZeroed(1)) return 'utf-16le';
  if (isZeroed(0)) return 'utf-16be';
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252';
}
