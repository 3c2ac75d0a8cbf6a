// The serial link to an UNO, whose end is devices/uno/src/link.h. See docs/serial-link.md.
import { encodeFrame, FrameReader, MAX_FRAME_BYTES } from './frames';

export const MAX_CHUNK_BYTES = MAX_FRAME_BYTES - 1;

const ANNOUNCE = 0x10;
const OPEN = 0x20;
const DATA = 0x30;
const ACK = 0x40;
const KIND = 0xf0;
const MORE = 0x02;
const TURN = 0x01;

/** Longer than the board ever takes over one message, short of clearing its display. */
const RESEND_MS = 50;
const KEEPALIVE_MS = 500;

export interface LinkUser {
  /** The board has started afresh. Nothing from before will be delivered, either way. */
  restart(): void;
  receive(message: Buffer): void;
  /** Asked whenever the line is free, so that what waits meanwhile can still be replaced by something newer. */
  next(): Uint8Array | undefined;
}

/** Delivers messages whole, once and in order. One frame is under way at a time, which is the flow control. */
export class Link {
  private readonly reader = new FrameReader();
  /** `opening`: the board has been answered, but has not spoken since. */
  private state: 'closed' | 'opening' | 'open' = 'closed';
  /** What the board has not yet acknowledged of the present message. */
  private unsent: Uint8Array | undefined;
  private sendTurn = 0;
  private receiveTurn = 0;
  private sentAt = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly write: (bytes: Uint8Array) => void,
    private readonly user: LinkUser,
  ) {}

  get damagedFrames(): number {
    return this.reader.damaged;
  }

  /** Takes bytes from the port, and says whether they held a sound frame. */
  read(bytes: Uint8Array): boolean {
    const frames = this.reader.read(bytes);
    for (const frame of frames) this.accept(frame.readUInt8(0), frame.subarray(1));
    return frames.length > 0;
  }

  /** Tells the link that its user has something to send. */
  wake(): void {
    if (this.state !== 'open' || this.unsent) return;
    this.unsent = this.user.next();
    if (this.unsent) this.transmit();
    else this.transmitAfter(KEEPALIVE_MS - (performance.now() - this.sentAt));
  }

  close(): void {
    clearTimeout(this.timer);
    this.state = 'closed';
    this.unsent = undefined;
    this.sendTurn = this.receiveTurn = 0;
  }

  private accept(control: number, chunk: Buffer): void {
    if (control === ANNOUNCE) {
      this.close();
      this.state = 'opening';
      this.user.restart();
      return this.write(encodeFrame([OPEN]));
    }
    // A board that is still linked to an earlier bridge gets no answer, gives up, and announces itself.
    if (this.state === 'closed') return;
    this.state = 'open';

    if (control === (ACK | this.sendTurn) && this.unsent) {
      this.sendTurn ^= TURN;
      this.unsent = this.unsent.length > MAX_CHUNK_BYTES ? this.unsent.subarray(MAX_CHUNK_BYTES) : undefined;
      if (this.unsent) this.transmit();
    } else if ((control & KIND) === DATA) {
      this.write(encodeFrame([ACK | (control & TURN)]));
      if ((control & TURN) !== this.receiveTurn) return;
      this.receiveTurn ^= TURN;
      this.user.receive(chunk);
    }
    this.wake();
  }

  /** With nothing to send, an empty message tells the board that the bridge is still there. */
  private transmit(): void {
    this.unsent ??= new Uint8Array();
    const more = this.unsent.length > MAX_CHUNK_BYTES ? MORE : 0;
    this.write(encodeFrame([DATA | more | this.sendTurn, ...this.unsent.subarray(0, MAX_CHUNK_BYTES)]));
    this.sentAt = performance.now();
    this.transmitAfter(RESEND_MS);
  }

  private transmitAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.transmit(), Math.max(ms, 0));
  }
}
