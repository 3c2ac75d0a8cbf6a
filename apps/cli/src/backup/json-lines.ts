// Reads a backup's lines in bounded memory. A page of 250 long recordings can be hundreds of megabytes, so a long page
// is handed on as several, cut between its rows, and it is a row that has a limit.

const CUT_AFTER_BYTES = 1024 * 1024;
/** Ten times the recording of a match with as many inputs as a match may have. */
const MAX_TEXT_BYTES = 64 * 1024 * 1024;
/** What stands outside strings takes far more memory once it is parsed, and no row has much of it. */
const MAX_SYNTAX_BYTES = 2 * CUT_AFTER_BYTES;
/** A page holds its list of rows, which holds a row, which holds plain values. */
const ROW_DEPTH = 3;

const [NEWLINE, QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('\n"\\,[]{}');
const PAGE_END = Buffer.from(']}');
const utf8 = new TextDecoder('utf-8', { fatal: true });

const parse = (parts: Buffer[]): unknown => JSON.parse(utf8.decode(Buffer.concat(parts)));

/** Follows JSON just far enough to tell where it may be cut. */
class Scanner {
  depth = 0;
  syntaxBytes = 0;
  private place: 'syntax' | 'string' | 'escape' = 'syntax';

  /** Says whether the byte is syntax, and not part of a string. */
  take(byte: number | undefined): boolean {
    if (this.place === 'escape') {
      this.place = 'string';
    } else if (this.place === 'string') {
      if (byte === QUOTE) this.place = 'syntax';
      if (byte === BACKSLASH) this.place = 'escape';
    } else {
      if (byte === QUOTE) this.place = 'string';
      if (byte === OPEN_LIST || byte === OPEN_OBJECT) this.depth++;
      if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) this.depth--;
      if (this.depth > ROW_DEPTH) throw new Error('A line is nested too deeply');
      if (++this.syntaxBytes > MAX_SYNTAX_BYTES) throw new Error('A row has too many values');
      return true;
    }
    return false;
  }
}

/** The value of each line, or of each part of a long page. */
export async function* valuesIn(chunks: AsyncIterable<Buffer>): AsyncGenerator<unknown, void> {
  const scanner = new Scanner();
  let held: Buffer[] = [];
  let heldBytes = 0;
  /** What the present page says before its first row. Each of its parts begins with it. */
  let head: Buffer | undefined;

  for await (const chunk of chunks) {
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const byte = chunk[at];
      if (!scanner.take(byte)) continue;
      if (scanner.depth === ROW_DEPTH) head ??= Buffer.concat([...held, chunk.subarray(start, at)]);

      const isBetweenRows = byte === COMMA && scanner.depth === ROW_DEPTH - 1;
      if (byte === NEWLINE) {
        yield parse([...held, chunk.subarray(start, at)]);
        [held, head] = [[], undefined];
      } else if (head && isBetweenRows && heldBytes > CUT_AFTER_BYTES) {
        yield parse([...held, chunk.subarray(start, at), PAGE_END]);
        held = [head];
      } else {
        continue;
      }
      start = at + 1;
      heldBytes = scanner.syntaxBytes = 0;
    }
    held.push(chunk.subarray(start));
    heldBytes += chunk.length - start;
    if (heldBytes > MAX_TEXT_BYTES) throw new Error('A row is too long');
  }
  if (heldBytes > 0) throw new Error('The last line is not finished');
}
