import { Duplex } from 'node:stream';
import { MAX_PACKET_BYTES } from '@arcade/protocol';
import { descriptorOf, writeNow } from './plain-socket';

/** A peer with this much unsent to it has stopped reading. Waiting for it would stall everyone. */
const MAX_UNSENT_BYTES = 256 * 1024;
/** Far above what a box may send. Past it the socket is not read for the rest of the second. */
const MAX_PACKETS_PER_SECOND = 1000;

/** Stands between a socket and aedes, which by itself would buffer any packet and wait on any reader. */
export class GuardedStream extends Duplex {
  /** Told the length that a packet announced, just before the connection is closed for it. */
  onOversize: ((bytes: number) => void) | undefined;
  /** Offered each chunk that begins a packet while aedes has nothing left to read. Says how many bytes it has taken. */
  shortcut: ((chunk: Buffer) => number) | undefined;
  heardAt = performance.now();
  private readonly fd: number | undefined;
  private bodyLeft = 0;
  /** How far the length field has been read, in bits; -1 while the next byte begins a packet. */
  private lengthShift = -1;
  private length = 0;
  private packets = 0;
  private secondEndsAt = 0;
  private resting: NodeJS.Timeout | undefined;

  constructor(private readonly socket: Duplex) {
    super();
    this.fd = descriptorOf(socket);
    socket.on('data', (chunk: Buffer) => this.receive(chunk));
    socket.on('end', () => this.push(null));
    socket.on('error', () => socket.destroy());
    // After an orderly end aedes must still read what came before it, and then closes this stream itself.
    socket.on('close', () => socket.readableEnded || this.destroy());
  }

  /** Writes a whole packet past aedes. */
  send(packet: Uint8Array): void {
    if (this.socket.writableLength > MAX_UNSENT_BYTES) this.destroy();
    else writeNow(this.socket, this.fd, packet);
  }

  /** aedes reads once for each `readable` and expects all that is buffered; newer Nodes give one chunk unless asked. */
  override read(size?: number | null): unknown {
    return super.read(size ?? (this.readableLength || undefined));
  }

  override _read(): void {
    if (!this.resting) this.socket.resume();
  }

  override _writev(chunks: { chunk: Buffer }[], done: () => void): void {
    this.send(Buffer.concat(chunks.map(({ chunk }) => chunk)));
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    clearTimeout(this.resting);
    this.socket.destroy();
    done(error);
  }

  /** The chunk may be only lent. */
  private receive(chunk: Buffer): void {
    if (this.destroyed) return;
    const now = (this.heardAt = performance.now());
    const isIdle = this.bodyLeft === 0 && this.lengthShift < 0 && this.readableLength === 0;
    if (now >= this.secondEndsAt) [this.packets, this.secondEndsAt] = [0, now + 1000];
    if (!this.scan(chunk)) {
      this.onOversize?.(this.length);
      this.destroy();
      return;
    }
    if (this.packets > MAX_PACKETS_PER_SECOND) {
      this.resting ??= setTimeout(() => {
        this.resting = undefined;
        this.socket.resume();
      }, this.secondEndsAt - now);
    }
    const taken = isIdle && this.shortcut ? this.shortcut(chunk) : 0;
    const hasRoom = taken === chunk.length || this.push(Buffer.from(chunk.subarray(taken)));
    if (!hasRoom || this.resting) this.socket.pause();
  }

  /** Follows the packets' headers through a chunk. Says whether every length is acceptable. */
  private scan(chunk: Buffer): boolean {
    let at = this.bodyLeft;
    while (at < chunk.length) {
      const byte = chunk[at++] ?? 0;
      if (this.lengthShift < 0) {
        this.lengthShift = this.length = 0;
        this.packets++;
        continue;
      }
      this.length += (byte & 0x7f) * 2 ** this.lengthShift;
      if (this.length > MAX_PACKET_BYTES || this.lengthShift > 21) return false;
      this.lengthShift = byte & 0x80 ? this.lengthShift + 7 : -1;
      if (this.lengthShift < 0) at += this.length;
    }
    this.bodyLeft = at - chunk.length;
    return true;
  }
}
