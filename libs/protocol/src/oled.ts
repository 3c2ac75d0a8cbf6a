// The `oled` payload: a header byte, then spans of page, column, length and that many bytes in SSD1306 layout.

export const OLED_WIDTH = 128;
export const OLED_HEIGHT = 64;
export const OLED_BYTES = (OLED_WIDTH * OLED_HEIGHT) / 8;

const CLEAR = 0x80;
const MORE = 0x40;
const COUNTER = 0x3f;
const SPAN_HEADER_BYTES = 3;

/** A run of bytes within one page, as offsets into the frame. */
type Span = [start: number, end: number];

const wordsOf = (frame: Uint8Array): Uint32Array => new Uint32Array(frame.buffer, frame.byteOffset, OLED_BYTES / 4);

/** Turns frames into the messages that change a box's screen from the last frame to the next. */
export class OledEncoder {
  private readonly shown = new Uint8Array(OLED_BYTES);
  private readonly shownWords = wordsOf(this.shown);
  private counter = 0;
  private cleared = false;

  constructor(private readonly maxPayload: number) {}

  /** The first frame clears the screen. An unchanged frame gives no message. */
  encode(frame: Uint8Array): Uint8Array[] {
    const spans = this.changedSpans(frame);
    if (spans.length === 0 && this.cleared) return [];
    this.shown.set(frame);

    let body = [this.header()];
    const bodies = [body];
    for (const [first, end] of spans) {
      for (let start = first; start < end;) {
        if (body.length + SPAN_HEADER_BYTES >= this.maxPayload) {
          body[0] = (body[0] ?? 0) | MORE;
          bodies.push((body = [this.header()]));
        }
        const length = Math.min(end - start, this.maxPayload - body.length - SPAN_HEADER_BYTES);
        body.push(Math.floor(start / OLED_WIDTH), start % OLED_WIDTH, length);
        for (const stop = start + length; start < stop; start++) body.push(frame[start] ?? 0);
      }
    }
    return bodies.map((bytes) => new Uint8Array(bytes));
  }

  private header(): number {
    const header = (this.counter++ & COUNTER) | (this.cleared ? 0 : CLEAR);
    this.cleared = true;
    return header;
  }

  /** Changes closer together than a span's header are cheaper as one span. Most of a frame is skipped by the word. */
  private changedSpans(frame: Uint8Array): Span[] {
    const { shown, shownWords } = this;
    const words = wordsOf(frame);
    const spans: Span[] = [];
    let last: Span | undefined;
    for (let word = 0; word < words.length; word++) {
      if (words[word] === shownWords[word]) continue;
      for (let at = word * 4; at < word * 4 + 4; at++) {
        if (frame[at] === shown[at]) continue;
        const pageStart = at - (at % OLED_WIDTH);
        if (last && last[0] >= pageStart && at - last[1] <= SPAN_HEADER_BYTES) last[1] = at + 1;
        else spans.push((last = [at, at + 1]));
      }
    }
    return spans;
  }
}

/** `partial`: more of this frame follows. `lost`: a message went missing or was damaged, so say hello. */
export type OledProgress = 'whole' | 'partial' | 'lost';

/** A box's side of the codec. */
export class OledDecoder {
  readonly frame = new Uint8Array(OLED_BYTES);
  private expected: number | undefined;

  decode(payload: Uint8Array): OledProgress {
    const [header] = payload;
    const inStep = header !== undefined && ((header & CLEAR) !== 0 || (header & COUNTER) === this.expected);
    this.expected = undefined;
    if (!inStep) return 'lost';
    if (header & CLEAR) this.frame.fill(0);

    for (let at = 1; at < payload.length;) {
      const [page = 0, column = 0, length = 0] = payload.subarray(at, at + SPAN_HEADER_BYTES);
      const bytes = payload.subarray((at += SPAN_HEADER_BYTES), (at += length));
      if (length === 0 || bytes.length < length || page * 8 >= OLED_HEIGHT || column + length > OLED_WIDTH)
        return 'lost';
      this.frame.set(bytes, page * OLED_WIDTH + column);
    }
    this.expected = (header + 1) & COUNTER;
    return header & MORE ? 'partial' : 'whole';
  }
}

export function isLit(frame: Uint8Array, x: number, y: number): boolean {
  return (((frame[(y >> 3) * OLED_WIDTH + x] ?? 0) >> (y & 7)) & 1) === 1;
}
