// The `oled` payload: a header byte, then spans of page, column, length and that many bytes in SSD1306 layout.

export const OLED_WIDTH = 128;
export const OLED_HEIGHT = 64;
export const OLED_BYTES = (OLED_WIDTH * OLED_HEIGHT) / 8;

const CLEAR = 0x80;
const MORE = 0x40;
const COUNTER = 0x3f;
const SPAN_HEADER_BYTES = 3;

const wordsOf = (frame: Uint8Array): Int32Array => new Int32Array(frame.buffer, frame.byteOffset, OLED_BYTES / 4);

// Encoding is synchronous, so these serve every encoder.
/** The start and end of each changed run of bytes within a page, as offsets into the frame. */
const spans = new Uint16Array(OLED_BYTES);
/** The message being put together. The longest has one span for each whole page. */
const draft = new Uint8Array(1 + OLED_BYTES + (OLED_HEIGHT / 8) * SPAN_HEADER_BYTES);
/** A server draws every box's frames on one screen, so its view as words is kept. */
let drawn = { frame: draft as Uint8Array, words: wordsOf(draft) };
const differingWord = new Int32Array(1);
const differingBytes = new Uint8Array(differingWord.buffer);

/** Turns frames into the messages that change a box's screen from the last frame to the next. */
export class OledEncoder {
  private readonly shown = new Int32Array(OLED_BYTES / 4);
  private counter = 0;
  private cleared = false;

  constructor(private readonly maxPayload: number) {}

  /** The first frame clears the screen. An unchanged frame gives no message. */
  encode(frame: Uint8Array): Uint8Array[] {
    const edges = this.takeChanges(frame);
    if (edges === 0 && this.cleared) return [];

    let earlier: Uint8Array[] | undefined;
    let length = 1;
    for (let edge = 0; edge < edges; edge += 2) {
      const end = spans[edge + 1] ?? 0;
      for (let start = spans[edge] ?? 0; start < end;) {
        if (length + SPAN_HEADER_BYTES >= this.maxPayload) {
          (earlier ??= []).push(this.message(length, MORE));
          length = 1;
        }
        const stop = Math.min(end, start + this.maxPayload - length - SPAN_HEADER_BYTES);
        draft[length++] = Math.floor(start / OLED_WIDTH);
        draft[length++] = start % OLED_WIDTH;
        draft[length++] = stop - start;
        while (start < stop) draft[length++] = frame[start++] ?? 0;
      }
    }
    const last = this.message(length, 0);
    return earlier ? [...earlier, last] : [last];
  }

  private message(length: number, flags: number): Uint8Array {
    draft[0] = (this.counter++ & COUNTER) | (this.cleared ? 0 : CLEAR) | flags;
    this.cleared = true;
    const message = new Uint8Array(length);
    for (let at = 0; at < length; at++) message[at] = draft[at] ?? 0;
    return message;
  }

  /**
   * Fills `spans`, and says how far. Changes closer together than a span's header are cheaper as one span.
   * Most of a frame is skipped by the word.
   */
  private takeChanges(frame: Uint8Array): number {
    if (drawn.frame !== frame) drawn = { frame, words: wordsOf(frame) };
    const { words } = drawn;
    const { shown } = this;
    let edges = 0;
    let end = 0;
    for (let word = 0; word < OLED_BYTES / 4; word++) {
      if (words[word] === shown[word]) continue;
      differingWord[0] = (words[word] ?? 0) ^ (shown[word] ?? 0);
      shown[word] = words[word] ?? 0;
      for (let at = word * 4; at < word * 4 + 4; at++) {
        if (differingBytes[at % 4] === 0) continue;
        const pageStart = at - (at % OLED_WIDTH);
        if (end <= pageStart || at - end > SPAN_HEADER_BYTES) spans[(edges += 2) - 2] = at;
        spans[edges - 1] = end = at + 1;
      }
    }
    return edges;
  }
}

/** `partial`: more of this frame follows. `lost`: a message went missing or was damaged, so say hello. */
export type OledProgress = 'whole' | 'partial' | 'lost';

/** A box's side of the codec. */
export class OledDecoder {
  readonly frame = new Uint8Array(OLED_BYTES);
  private expected: number | undefined;

  decode(payload: Uint8Array): OledProgress {
    const header = payload[0];
    const inStep = header !== undefined && ((header & CLEAR) !== 0 || (header & COUNTER) === this.expected);
    this.expected = undefined;
    if (!inStep) return 'lost';
    if (header & CLEAR) this.frame.fill(0);

    for (let at = 1; at < payload.length;) {
      const page = payload[at++] ?? 0;
      const column = payload[at++] ?? 0;
      const length = payload[at++] ?? 0;
      if (length === 0 || at + length > payload.length || page * 8 >= OLED_HEIGHT || column + length > OLED_WIDTH)
        return 'lost';
      for (let byte = 0; byte < length; byte++) this.frame[page * OLED_WIDTH + column + byte] = payload[at++] ?? 0;
    }
    this.expected = (header + 1) & COUNTER;
    return header & MORE ? 'partial' : 'whole';
  }
}

export function isLit(frame: Uint8Array, x: number, y: number): boolean {
  return (((frame[(y >> 3) * OLED_WIDTH + x] ?? 0) >> (y & 7)) & 1) === 1;
}
